# Rules that remember. The demo has filled in their past with "dqmon backfill",
# so look at: dqmon history sales.yaml
name: Daily sales
description: Yesterday's orders, against the days before

datasets:
  - tables: [orders]
    filter: dt = '$[yyyymmdd-1]'
    dataSource: {path: shop.db}

rules:
  # Learns what is usual, quiet weekends and all. It caught a sale ten days ago.
  - name: Orders are as usual
    assertion: anomaly detection for row_count

  - name: Takings are like last week's
    assertion: change 7 days ago percent for sum(amount) between -60% and 60%
    warn: when not between -40% and 40%

  - name: Baskets keep their size
    assertion: change avg last 7 days for avg(quantity) between -0.5 and 0.5

  - name: The columns stay
    assertion: change for schema
    warn: when column add
    fail: [when column delete, when column type change]
