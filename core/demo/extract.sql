-- An extract of the orders that was last refreshed two days before :until, and has drifted since:
-- some of its orders have moved on, and a few were tests that the shop has removed.

CREATE TABLE recent_orders (id INTEGER PRIMARY KEY, created_at DATETIME, status TEXT, amount REAL);

INSERT INTO recent_orders
SELECT id, created_at, iif(id % 9 = 0 AND unixepoch(created_at) > :until - 5 * 86400, 'new', status),
       amount
FROM orders WHERE unixepoch(created_at) BETWEEN :until - 32 * 86400 AND :until - 2 * 86400;

INSERT INTO recent_orders
SELECT column1, datetime(:until - 3 * 86400 + column1 * 600, 'unixepoch'), 'test', 0.01
FROM (VALUES (1), (2), (3));
