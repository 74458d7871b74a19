# Keeps an extract in step with a warehouse in which the last week's rows may
# still be corrected or removed.
#
#   dqmon refresh last-7-days.yaml --db extract.db --var WAREHOUSE=/srv/shop.db --dry-run
name: The last 7 days again

variables:
  - {name: WAREHOUSE, type: String, default: shop.db}

datasets:
  - tables: [recent_orders]

extract:
  source: {path: "${WAREHOUSE}"}
  key: [id]
  query: >-
    SELECT id, created_at, status, amount FROM orders
    WHERE created_at >= '{{{today - 6 days}}}'
  preClean: created_at >= '{{{today - 6 days}}}'

rules:
  - assertion: missing_count(amount) = 0
    severity: High
