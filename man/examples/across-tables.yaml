# Several tables in one monitor, references between them, and SQL of your own.
#
#   dqmon run across-tables.yaml --db shop.db
name: The shop adds up

datasets:
  - tables: [orders]
    rules:
      - assertion: orphan_count(sku) = 0
        references: {table: products, fields: [sku]}

      # ${table} stands for the rows after the filters.
      - name: Amounts match the price list
        assertion: mispriced = 0
        filter: status <> 'cancelled'
        mispriced:
          query: |
            SELECT count(*) FROM ${table} o JOIN products p USING (sku)
            WHERE abs(o.amount - o.quantity * p.price) > 0.005

  - tables: [customers, products]
    rules:
      - missing_count(name) = 0

# These run on every table.
rules:
  - row_count > 0
