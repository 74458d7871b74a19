-- The sample shop, without its orders. chance(a, b) is a fraction that depends only on a and b;
-- one_of(fraction, ...) picks one of its other arguments.

CREATE TABLE customers (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    email TEXT,
    country TEXT,
    signed_up DATE
);

CREATE TABLE products (
    sku TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    category TEXT,
    price REAL,
    weight_kg TEXT -- from a supplier's spreadsheet
);

CREATE TABLE orders (
    id INTEGER PRIMARY KEY,
    reference TEXT,
    created_at DATETIME,
    status TEXT,
    amount REAL,
    email TEXT,
    customer_id INTEGER REFERENCES customers (id),
    sku TEXT REFERENCES products (sku),
    quantity INTEGER,
    channel TEXT,
    dt TEXT -- the day of the load, as yyyymmdd
);

CREATE INDEX orders_created_at ON orders (created_at);

WITH RECURSIVE
    numbers (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM numbers WHERE id < 1200),
    people AS (
        SELECT id,
               one_of(chance(id, 1), 'Ada', 'Bruno', 'Chloe', 'Dmitri', 'Elif', 'Farid', 'Grace',
                      'Hana', 'Ines', 'Jonas', 'Kofi', 'Lena', 'Mei', 'Noah', 'Priya') AS given,
               one_of(chance(id, 2), 'Adams', 'Berg', 'Costa', 'Dubois', 'Evans', 'Fischer', 'Ito',
                      'Khan', 'Lopez', 'Novak', 'Okafor', 'Rossi', 'Singh', 'Wang') AS family
        FROM numbers)
INSERT INTO customers
SELECT id,
       CASE WHEN id % 211 = 0 THEN 'Zoë Müller' WHEN id % 389 = 0 THEN '王芳'
            ELSE given || ' ' || family END,
       lower(given) || id || iif(id % 83 = 0, ' at ', '@') || 'example.'
           || one_of(chance(id, 3), 'com', 'net', 'org'),
       iif(id % 149 = 0, one_of(chance(id, 4), '', 'n/a'),
           one_of(chance(id, 4), 'DE', 'DE', 'FR', 'GB', 'GB', 'NL', 'US', 'US')),
       date(:until, 'unixepoch', printf('-%d days', 90 + 900 * chance(id, 5)))
FROM people;

WITH
    goods (kind, noun, category, price) AS (
        VALUES (1, 'kettle', 'kitchen', 39), (2, 'pan', 'kitchen', 54), (3, 'mug', 'kitchen', 9),
               (4, 'lamp', 'living', 69), (5, 'rug', 'living', 149), (6, 'vase', 'living', 24),
               (7, 'trowel', 'garden', 14), (8, 'bench', 'garden', 219)),
    finishes (finish, adjective) AS (
        VALUES (1, 'Plain'), (2, 'Blue'), (3, 'Striped'), (4, 'Classic'), (5, 'Deluxe'))
INSERT INTO products
SELECT printf('P-%d%02d', kind, finish), adjective || ' ' || noun, category,
       price + finish * (price / 8) + 0.95,
       iif(kind * finish % 14 = 0, 'n/a', printf('%.1f', 0.2 + price * chance(kind, finish) / 9))
FROM goods, finishes;
