name: redis
description: Store and search data in your Redis, or in one of its own that is kept between runs; its documentation search cannot reach redis.io
category: database
keywords: [cache, key value, valkey, nosql]
upstream:
  repo: https://github.com/redis/mcp-redis
  package: redis-mcp-server
  package_version: "0.5.1"
  license: MIT
runner: python
build:
  entrypoint: [redis-mcp-server]
args: [--host, db, "--url=${REDIS_MCP_URL}"]
env:
  - name: REDIS_MCP_URL
    secret: true
    description: Your own Redis, such as redis://localhost:6379/0. Another machine also needs --allow-host HOST:PORT
  - name: REDIS_SSL_CA_CERTS
    file: read
    description: The file of the authority that signed the server's certificate
  - name: REDIS_SSL_CERTFILE
    file: read
    description: The file of your client certificate
  - name: REDIS_SSL_KEYFILE
    file: read
    description: The file of that certificate's key
network: none
services:
  db:
    image: docker.io/library/redis:8-trixie@sha256:de1068af6f552240dfab67bcc9bfef99bfc60f776bb4580ef077ea4c8c97e848
    command: [redis-server, --appendonly, "yes", --protected-mode, "no"]
    healthcheck: [redis-cli, ping]
    state: [/data]
waivers:
  - {check: secret-argument, reason: The server takes a URL only as an argument}
tools:
  - hset
  - hget
  - hdel
  - hgetall
  - hexists
  - set_vector_in_hash
  - get_vector_from_hash
  - json_set
  - json_get
  - json_del
  - lpush
  - rpush
  - lpop
  - rpop
  - lrange
  - llen
  - lrem
  - delete
  - type
  - expire
  - rename
  - scan_keys
  - scan_all_keys
  - search_redis_documents
  - publish
  - subscribe
  - psubscribe
  - read_messages
  - unsubscribe
  - get_indexes
  - get_index_info
  - get_indexed_keys_number
  - create_vector_index_hash
  - vector_search_hash
  - hybrid_search
  - dbsize
  - info
  - client_list
  - sadd
  - srem
  - smembers
  - zadd
  - zrange
  - zrem
  - xadd
  - xrange
  - xdel
  - xgroup_create
  - xgroup_destroy
  - xreadgroup
  - xack
  - set
  - get
smoke:
  calls:
    - tool: set
      args: {key: note, value: hello}
    - tool: get
      args: {key: note}
      expect:
        - target: result.content[0].text
          matcher: {contains: hello}
publish_image: true
