# A copy of the last 30 days of orders, kept in step with the shop. See what a
# refresh would do with: dqmon refresh extract.yaml --dry-run
name: Orders extract
description: Read the last 7 days again, and keep 30

datasets:
  - tables: [recent_orders]
    dataSource: {path: shop.db}

extract:
  source: {path: shop.db}
  key: [id]
  query: >-
    SELECT id, created_at, status, amount FROM orders
    WHERE created_at >= '{{{today - 6 days}}}'
  # The same condition, so that orders removed from the shop go from here too.
  preClean: created_at >= '{{{today - 6 days}}}'
  expire: created_at < '{{{today - 30 days}}}'

rules:
  # If a High rule fails on the refreshed table, the refresh is undone.
  - name: Each order is here once
    assertion: duplicate_count(id) = 0
    severity: High
  - name: Every order has an amount
    assertion: missing_count(amount) = 0
