version: 1
description: The terminal's own colours, on light or dark
# The terminal's yellow is unreadable on white and its blue on black, so these two stand in.
palette:
  amber: 130
  azure: 32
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
  function: magenta
  string: green
  number: amber
  variable: bold magenta
  comment: dim italic
  bar: plain
  popup: plain
  field: plain
  selection: reverse
  inactive: bold
