version: 1
description: Bright on black, with nothing dimmed
palette:
  black: "#000000"
  white: "#ffffff"
  silver: "#d0d0d0"
  red: "#ff8787"
  green: "#5fff5f"
  yellow: "#ffff00"
  magenta: "#ffafff"
  cyan: "#00ffff"
roles:
  text: white on black
  muted: silver
  strong: bold
  heading: bold
  label: cyan
  accent: cyan
  key: bold cyan
  border: white
  focus: bold yellow
  pass: bold green
  warning: bold yellow
  error: bold red
  skip: silver
  keyword: bold cyan
  function: cyan
  string: green
  number: yellow
  variable: bold magenta
  comment: italic silver
  bar: plain
  popup: plain
  field: plain
  selection: black on yellow
  inactive: bold
