version: 1
description: No colour, only weight
roles:
  text: default on default
  muted: dim
  strong: bold
  heading: bold
  label: plain
  accent: bold
  key: bold
  border: dim
  focus: bold
  pass: plain
  warning: bold
  error: bold
  skip: dim
  keyword: bold
  function: plain
  string: plain
  number: plain
  variable: bold italic
  comment: dim italic
  bar: plain
  popup: plain
  field: plain
  selection: reverse
  inactive: bold
