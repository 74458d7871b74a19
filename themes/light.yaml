version: 1
description: Deep colours on white
palette:
  page: "#ffffff"
  raised: "#eeeeee"
  chosen: "#afd7ff"
  line: "#8a8a8a"
  faint: "#626262"
  ink: "#262626"
  deep: "#000000"
  sky: "#005faf"
  teal: "#005f5f"
  leaf: "#005f00"
  amber: "#875f00"
  rose: "#af0000"
  violet: "#8700af"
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
