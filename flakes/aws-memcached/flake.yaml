name: aws-memcached
description: Read and write a Memcached server
category: database
keywords: [amazon, elasticache, cache, key value]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.memcached-mcp-server
  package_version: "1.1.1"
  license: Apache-2.0
runner: python
build:
  entrypoint: [awslabs.memcached-mcp-server]
env:
  - name: MEMCACHED_HOST
    required: true
    description: The server, such as localhost
  - name: MEMCACHED_PORT
    default: "11211"
    description: Its port
  - name: MEMCACHED_USE_TLS
    description: With true, connects by TLS
  - name: MEMCACHED_TLS_CA_CERT_PATH
    file: read
    description: The file of the authority that signed the server's certificate
  - name: MEMCACHED_TLS_CERT_PATH
    file: read
    description: The file of your client certificate
  - name: MEMCACHED_TLS_KEY_PATH
    file: read
    description: The file of that certificate's key
tools:
  - cache_get
  - cache_gets
  - cache_get_many
  - cache_get_multi
  - cache_set
  - cache_cas
  - cache_set_many
  - cache_set_multi
  - cache_add
  - cache_replace
  - cache_append
  - cache_prepend
  - cache_delete
  - cache_delete_many
  - cache_delete_multi
  - cache_incr
  - cache_decr
  - cache_touch
  - cache_stats
  - cache_flush_all
  - cache_quit
  - cache_version
smoke:
  env:
    MEMCACHED_HOST: placeholder.invalid
  reaches:
    - {tool: cache_get, host: "placeholder.invalid:11211"}
publish_image: true
