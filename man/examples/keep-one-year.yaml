# Deletes the orders that are over a year old, and reads nothing.
#
#   dqmon refresh keep-one-year.yaml --db shop.db --dry-run
name: Keep one year

datasets:
  - tables: [recent_orders]

extract:
  expire: created_at < '{{{today - 1 year}}}'

rules:
  - assertion: row_count > 0
    severity: High
