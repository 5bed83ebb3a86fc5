name: valkey
description: Run commands, and store and search JSON and documents, in Valkey or Amazon ElastiCache
category: database
keywords: [redis, cache, key value, vector, memorydb]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.valkey-mcp-server
  package_version: "1.1.1"
  license: Apache-2.0
runner: python
build:
  # The server takes its switch only as an argument.
  entrypoint:
    - sh
    - -c
    - '[ "$VALKEY_READ_ONLY" != true ] || set -- "$@" --readonly; exec "$0" "$@"'
    - awslabs.valkey-mcp-server
workdir: /tmp # It writes a log in the current folder.
env:
  - {name: VALKEY_HOST, required: true, description: "The server, such as localhost"}
  - {name: VALKEY_PORT, description: "Its port, such as 6379. Give it with localhost"}
  - {name: VALKEY_USERNAME, description: A user}
  - {name: VALKEY_PWD, secret: true, description: Its password}
  - {name: VALKEY_USE_SSL, description: "With true, connects with TLS"}
  - {name: VALKEY_SSL_CA_CERTS, file: read, description: The file of the authority that signed the server's certificate}
  - {name: VALKEY_CLUSTER_MODE, description: "With true, connects to a cluster"}
  - {name: VALKEY_READ_ONLY, description: "With true, refuses commands that write"}
  - {name: VALKEY_ADMIN_ENABLED, description: "With true, allows destructive commands such as FLUSHALL"}
  - {name: EMBEDDING_PROVIDER, description: "For semantic search: bedrock (the default), openai or ollama"}
  - {name: OPENAI_API_KEY, secret: true, description: The key for the provider openai}
  - {name: OLLAMA_HOST, description: "The address for the provider ollama, such as http://localhost:11434"}
  - {name: AWS_ACCESS_KEY_ID, description: The ID of an access key for the provider bedrock}
  - {name: AWS_SECRET_ACCESS_KEY, secret: true, description: Its secret}
  - {name: AWS_SESSION_TOKEN, secret: true, description: For temporary credentials}
  - {name: AWS_REGION, description: Bedrock's region. The default is us-east-1}
tools:
  - json_get
  - json_set
  - json_arrappend
  - json_arrpop
  - json_arrtrim
  - add_documents
  - aggregate
  - manage_index
  - search
  - valkey_admin
  - valkey_read
  - valkey_write
smoke:
  env: {VALKEY_HOST: redis, EMBEDDING_PROVIDER: hash}
  services: [redis]
  calls:
    - tool: valkey_write
      args: {command: SET, args: [note, hello]}
    - tool: valkey_read
      args: {command: GET, args: [note]}
      expect:
        - target: result.content[0].text
          matcher: {contains: hello}
publish_image: true
