name: aws-pricing
description: Look up AWS prices, and write cost reports
category: cloud
keywords: [amazon, estimate]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.aws-pricing-mcp-server
  package_version: "1.1.2"
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  entrypoint:
    - sh
    - -c
    - "[ -n \"$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE\" ] || unset AWS_PROFILE; exec \"$0\" \"$@\""
    - awslabs.aws-pricing-mcp-server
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
  - name: AWS_PRICING_MCP_OUTPUT_DIR
    file: write
    description: An existing folder in which reports are saved
credentials:
  one_of:
    - [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]
    - [AWS_SHARED_CREDENTIALS_FILE]
mounts:
  - name: workspace
    target: /workspace
    optional: true
    multiple: true
    description: The CDK and Terraform projects to analyze
network: ["*.amazonaws.com"]
tools:
  - analyze_cdk_project
  - analyze_terraform_project
  - get_pricing
  - get_bedrock_patterns
  - generate_cost_report
  - get_pricing_service_codes
  - get_pricing_service_attributes
  - get_pricing_attribute_values
  - get_price_list_urls
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
  calls:
    - tool: get_bedrock_patterns
      expect:
        - target: result.content[0].text
          matcher: {contains: Architecture Patterns}
  reaches:
    - {tool: get_price_list_urls, host: api.pricing.us-east-1.amazonaws.com}
publish_image: true
