version: 1
description: The terminal's own colours, on light or dark
# Terminals' yellow is hard to read on white, and their blue and magenta on black. These stand in.
palette:
  amber: 130
  azure: 32
  orchid: 133
roles:
  text: default on default
  muted: dim
  strong: bold
  heading: bold
  label: azure
  accent: azure
  key: bold azure
  border: dim
  focus: azure
  pass: green
  warning: amber
  error: bold red
  skip: dim
  keyword: bold azure
  function: cyan
  string: green
  number: amber
  variable: orchid
  comment: dim italic
  bar: plain
  popup: plain
  field: plain
  selection: reverse
  inactive: bold
