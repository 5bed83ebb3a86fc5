name: aws-support
description: Open, read, answer and resolve AWS Support cases, with a Business or Enterprise support plan
category: cloud
keywords: [amazon, tickets, help desk]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.aws-support-mcp-server
  package_version: 0.1.23
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  entrypoint:
    - sh
    - -c
    - "[ -n \"$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE\" ] || unset AWS_PROFILE; exec \"$0\" \"$@\""
    - awslabs.aws-support-mcp-server
  install_scripts: [langdetect]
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
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
credentials:
  one_of:
    - [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]
    - [AWS_SHARED_CREDENTIALS_FILE]
network: ["*.amazonaws.com"]
waivers:
  - check: install-scripts
    reason: langdetect has no wheel, so it is built from its source, which is locked by hash
tools:
  - create_support_case
  - describe_support_cases
  - describe_severity_levels
  - add_communication_to_case
  - resolve_support_case
  - describe_services
  - describe_communications
  - describe_supported_languages
  - describe_create_case_options
  - add_attachments_to_set
  - describe_attachment
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
  reaches:
    - {tool: describe_support_cases, host: support.us-east-1.amazonaws.com}
publish_image: true
