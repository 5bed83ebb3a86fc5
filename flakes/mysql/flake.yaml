name: mysql
description: Run SQL queries on a MySQL or MariaDB database, read-only unless you allow writes
category: database
keywords: [tables, schema, aurora]
upstream:
  repo: https://github.com/benborla/mcp-server-mysql
  package: "@benborla29/mcp-server-mysql"
  package_version: 2.0.9
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@benborla29/mcp-server-mysql/dist/index.js]
env:
  - {name: MYSQL_HOST, required: true, description: "The server, such as localhost"}
  - {name: MYSQL_PORT, description: "The port, such as 3306. Give it with localhost"}
  - {name: MYSQL_USER, required: true, description: A user}
  - {name: MYSQL_PASS, secret: true, description: Its password}
  - {name: MYSQL_DB, description: "The database. Without it, queries can name any database"}
  - {name: ALLOW_INSERT_OPERATION, description: "With true, allows INSERT"}
  - {name: ALLOW_UPDATE_OPERATION, description: "With true, allows UPDATE"}
  - {name: ALLOW_DELETE_OPERATION, description: "With true, allows DELETE"}
  - {name: ALLOW_DDL_OPERATION, description: "With true, allows changes to the schema"}
  - {name: MYSQL_SSL, description: "With true, connects with TLS"}
  - {name: MYSQL_SSL_REJECT_UNAUTHORIZED, description: "With true, checks the server's certificate"}
  - {name: MYSQL_SSL_CA, file: read, description: The file of the authority that signed that certificate}
  - {name: MYSQL_SSL_CERT, file: read, description: The file of your client certificate}
  - {name: MYSQL_SSL_KEY, secret: true, file: read, description: The file of that certificate's key}
tools:
  - mysql_query
smoke:
  services: [mysql]
  env: {MYSQL_HOST: mysql, MYSQL_USER: placeholder, MYSQL_PASS: placeholder, MYSQL_DB: placeholder}
  calls:
    - tool: mysql_query
      args: {sql: "SELECT 1234 * 2 AS answer"}
      expect:
        - target: result.content[0].text
          matcher: {contains: "2468"}
publish_image: true
