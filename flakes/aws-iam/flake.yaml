name: aws-iam
description: Manage AWS IAM users, roles and policies
category: identity
keywords: [amazon, permissions, access]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.iam-mcp-server
  package_version: "1.1.2"
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  entrypoint:
    - sh
    - -c
    - "[ -n \"$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE\" ] || unset AWS_PROFILE; exec \"$0\" \"$@\""
    - awslabs.iam-mcp-server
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
credentials:
  one_of:
    - [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]
    - [AWS_SHARED_CREDENTIALS_FILE]
network: [iam.amazonaws.com]
tools:
  - list_users
  - get_user
  - create_user
  - delete_user
  - list_roles
  - create_role
  - list_policies
  - get_managed_policy_document
  - attach_user_policy
  - detach_user_policy
  - create_access_key
  - delete_access_key
  - simulate_principal_policy
  - list_groups
  - get_group
  - create_group
  - delete_group
  - add_user_to_group
  - remove_user_from_group
  - attach_group_policy
  - detach_group_policy
  - put_user_policy
  - get_user_policy
  - delete_user_policy
  - put_role_policy
  - get_role_policy
  - delete_role_policy
  - list_user_policies
  - list_role_policies
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
  reaches:
    - {tool: list_users, host: iam.amazonaws.com}
publish_image: true
