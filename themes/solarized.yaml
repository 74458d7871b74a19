version: 1
description: Ethan Schoonover's Solarized, dark
palette:
  base03: "#002b36"
  base02: "#073642"
  base01: "#586e75"
  base0: "#839496"
  base1: "#93a1a1"
  base2: "#eee8d5"
  yellow: "#b58900"
  red: "#dc322f"
  violet: "#6c71c4"
  blue: "#268bd2"
  cyan: "#2aa198"
  green: "#859900"
roles:
  text: base1 on base03
  muted: base0
  strong: bold base2
  heading: bold base2
  label: blue
  accent: cyan
  key: bold blue
  border: base01
  focus: bold blue
  pass: green
  warning: yellow
  error: bold red
  skip: base0
  keyword: bold green
  function: blue
  string: cyan
  number: yellow
  variable: bold violet
  comment: italic base0
  bar: on base02
  popup: plain
  field: on base02
  selection: base03 on base1
  inactive: on base02
