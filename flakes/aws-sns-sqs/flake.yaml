name: aws-sns-sqs
description: Publish to Amazon SNS topics, and send and receive SQS messages; it changes only resources that it tagged
category: cloud
keywords: [queue, pub sub, notifications, messaging]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.amazon-sns-sqs-mcp-server
  package_version: 2.1.1
  license: Apache-2.0
runner: python
build:
  # The server always asks boto3 for a profile, which then ignores an access key in the environment. So the key becomes one.
  # The server takes its switch only as an argument.
  entrypoint:
    - sh
    - -c
    - |
      if [ -z "$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE" ]; then
        unset AWS_PROFILE
        export AWS_SHARED_CREDENTIALS_FILE="$(mktemp)"
        printf '[default]\naws_access_key_id=%s\naws_secret_access_key=%s\naws_session_token=%s\n' "$AWS_ACCESS_KEY_ID" "$AWS_SECRET_ACCESS_KEY" "$AWS_SESSION_TOKEN" >"$AWS_SHARED_CREDENTIALS_FILE"
      fi
      [ "$SNS_SQS_ALLOW_CREATION" != true ] || set -- "$@" --allow-resource-creation
      exec "$0" "$@"
    - awslabs.amazon-sns-sqs-mcp-server
env:
  - name: AWS_ACCESS_KEY_ID
    description: The access key's ID. Give this and its secret, or AWS_SHARED_CREDENTIALS_FILE
  - name: AWS_SECRET_ACCESS_KEY
    secret: true
    description: Its secret
  - name: AWS_SESSION_TOKEN
    secret: true
    description: For temporary credentials
  - name: AWS_SHARED_CREDENTIALS_FILE
    file: read
    description: A file with access keys, such as ~/.aws/credentials
  - name: AWS_CONFIG_FILE
    file: read
    description: A file with profiles, such as ~/.aws/config
  - name: AWS_PROFILE
    description: The profile to use, if one of those files is given
  - name: SNS_SQS_ALLOW_CREATION
    description: With true, adds the tools that create topics and queues
  - name: AWS_MAX_ATTEMPTS
    description: How many times a request is tried, such as 3
credentials:
  one_of:
    - [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]
    - [AWS_SHARED_CREDENTIALS_FILE]
network: ["*.amazonaws.com"]
tools:
  - add_sns_permission
  - check_if_phone_number_is_opted_out
  - confirm_subscription
  - get_data_protection_policy
  - get_endpoint_attributes
  - get_platform_application_attributes
  - get_subscription_attributes
  - get_topic_attributes
  - list_endpoints_by_platform_application
  - list_origination_numbers
  - list_phone_numbers_opted_out
  - list_platform_applications
  - list_subscriptions
  - list_subscriptions_by_topic
  - list_tags_for_resource
  - list_topics
  - opt_in_phone_number
  - publish
  - publish_batch
  - put_data_protection_policy
  - set_subscription_attributes
  - set_topic_attributes
  - subscribe
  - unsubscribe
  - add_sqs_permission
  - cancel_message_move_task
  - change_message_visibility
  - change_message_visibility_batch
  - delete_message
  - delete_message_batch
  - get_queue_attributes
  - get_queue_url
  - list_dead_letter_source_queues
  - list_message_move_tasks
  - list_queue_tags
  - list_queues
  - purge_queue
  - receive_message
  - remove_sqs_permission
  - send_message
  - send_message_batch
  - set_queue_attributes
  - start_message_move_task
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
    AWS_MAX_ATTEMPTS: "1"
  reaches:
    - {tool: list_queues, args: {region: us-east-1}, host: sqs.us-east-1.amazonaws.com}
publish_image: true
