# One monitor for many slices: whoever runs it says which.
#
#   dqmon run per-country.yaml --db shop.db --var COUNTRY=FR
#
# A value is always data, never SQL, so it is safe to pass on what others typed.
name: Orders of one country

variables:
  - {name: COUNTRY, type: String, default: DE}
  - {name: SINCE, type: Date, default: "{{{first day of last month}}}"}
  - {name: MIN_ORDERS, type: Number, default: 100}

datasets:
  - tables: [orders]
    alias: o
    filter: |
      created_at >= '${SINCE}'
      AND EXISTS (SELECT 1 FROM customers c
                  WHERE c.id = o.customer_id AND c.country = '${COUNTRY}')

rules:
  - assertion: row_count >= ${MIN_ORDERS}
    onEmpty: evaluate
  - assertion: failed_percent < 20%
    name: Few orders are cancelled
    condition: status = 'cancelled'
