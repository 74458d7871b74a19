version: 1
description: Soft colours on charcoal
palette:
  page: "#1c1c1c"
  raised: "#303030"
  chosen: "#005f87"
  line: "#6c6c6c"
  faint: "#9e9e9e"
  ink: "#d0d0d0"
  deep: "#ffffff"
  sky: "#87afff"
  teal: "#5fd7d7"
  leaf: "#87d787"
  amber: "#ffd75f"
  rose: "#ff8787"
  violet: "#d7afff"
roles:
  text: ink on page
  muted: faint
  strong: bold deep
  heading: bold deep
  label: sky
  accent: teal
  key: bold sky
  border: line
  focus: bold sky
  pass: leaf
  warning: amber
  error: bold rose
  skip: faint
  keyword: bold sky
  function: teal
  string: leaf
  number: amber
  variable: violet
  comment: italic faint
  bar: on raised
  popup: on raised
  field: on raised
  selection: deep on chosen
  inactive: on raised
