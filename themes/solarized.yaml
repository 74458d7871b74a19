version: 1
description: Ethan Schoonover's Solarized, dark
palette:
  base03: "#002b36"
  base01: "#586e75"
  base0: "#839496"
  base1: "#93a1a1"
  base2: "#eee8d5"
  yellow: "#b58900"
  red: "#dc322f"
  magenta: "#d33682"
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
  variable: bold magenta
  comment: italic base0
  bar: plain
  popup: plain
  field: plain
  selection: base03 on base1
  inactive: bold
