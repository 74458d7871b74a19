# A monitor that passes.
name: Products

datasets:
  - tables: [products]
    dataSource: {path: shop.db}

rules:
  - row_count between 20 and 100
  - min(price) > 0

  - name: SKUs follow the scheme
    assertion: invalid_count(sku) = 0
    valid: {regex: '^P-\d{3}$'}

  # The weights are text. They are read as numbers, and a note counts the rest.
  - name: Everything goes by parcel
    assertion: max(weight_kg) < 30

  - name: Every product has sold
    assertion: failed_count = 0
    condition: sku NOT IN (SELECT sku FROM orders)

  # Any other name is a metric of your own.
  - assertion: categories >= 3
    categories: {expression: count(DISTINCT category)}
