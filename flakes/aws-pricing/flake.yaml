name: aws-pricing
description: Look up AWS prices, and write cost reports
category: cloud
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.aws-pricing-mcp-server
  package_version: "1.1.2"
  license: Apache-2.0
runner: python
build:
  entrypoint: [awslabs.aws-pricing-mcp-server]
env:
  - name: AWS_ACCESS_KEY_ID
    required: true
    description: The access key's ID
  - name: AWS_SECRET_ACCESS_KEY
    required: true
    secret: true
    description: Its secret
  - name: AWS_SESSION_TOKEN
    secret: true
    description: For temporary credentials
  - name: AWS_REGION
    default: us-east-1
    description: The region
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
publish_image: true
