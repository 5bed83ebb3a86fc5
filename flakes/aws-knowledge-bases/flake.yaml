name: aws-knowledge-bases
description: Find Amazon Bedrock knowledge bases by a tag, and retrieve passages from them
category: ai
keywords: [rag, retrieval, documents]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.bedrock-kb-retrieval-mcp-server
  package_version: 1.1.2
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  entrypoint:
    - sh
    - -c
    - "[ -n \"$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE\" ] || unset AWS_PROFILE; exec \"$0\" \"$@\""
    - awslabs.bedrock-kb-retrieval-mcp-server
env:
  - name: AWS_ACCESS_KEY_ID
    description: The access key's ID. Give this and its secret, or AWS_SHARED_CREDENTIALS_FILE
  - name: AWS_SECRET_ACCESS_KEY
    secret: true
    description: Its secret
  - name: AWS_SESSION_TOKEN
    secret: true
    description: For temporary credentials
  - name: AWS_REGION
    default: us-east-1
    description: The region. It replaces a profile's
  - name: AWS_SHARED_CREDENTIALS_FILE
    file: read
    description: A file with access keys, such as ~/.aws/credentials
  - name: AWS_CONFIG_FILE
    file: read
    description: A file with profiles, such as ~/.aws/config
  - name: AWS_PROFILE
    description: The profile to use, if one of those files is given
  - name: KB_INCLUSION_TAG_KEY
    description: The tag that a knowledge base needs, with the value true, to be listed. The default is mcp-multirag-kb
  - name: BEDROCK_KB_RERANKING_ENABLED
    description: With true, results are reranked unless a call says otherwise
credentials:
  one_of:
    - [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]
    - [AWS_SHARED_CREDENTIALS_FILE]
network: ["*.amazonaws.com"]
waivers:
  - check: unmarked-secret
    reason: KB_INCLUSION_TAG_KEY is the name of a tag.
tools:
  - ListKnowledgeBases
  - QueryKnowledgeBases
  - AgenticQueryKnowledgeBases
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
  reaches:
    - {tool: ListKnowledgeBases, host: bedrock-agent.us-east-1.amazonaws.com}
publish_image: true
