name: aws-billing
description: Read AWS costs, budgets and savings advice
category: cloud
keywords: [amazon, spending, bill, invoice, finops]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.billing-cost-management-mcp-server
  package_version: "0.0.42"
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  entrypoint:
    - sh
    - -c
    - "[ -n \"$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE\" ] || unset AWS_PROFILE; exec \"$0\" \"$@\""
    - awslabs.billing-cost-management-mcp-server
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
network: ["*.amazonaws.com", "*.api.aws"]
permissions:
  writable: [/opt/venv/lib/python3.13/site-packages/awslabs/logs, /opt/venv/lib/python3.13/site-packages/awslabs/sessions]
waivers:
  - check: weakened-hardening
    reason: It keeps its log and the database of a session beside its code; both folders are temporary
tools:
  - cost-explorer
  - compute-optimizer
  - compute-optimizer-automation
  - cost-optimization
  - storage-lens
  - aws-pricing
  - bcm-pricing-calc
  - budgets
  - budget-actions
  - budget-notifications
  - cost-anomaly
  - cost-comparison
  - free-tier-usage
  - rec-details
  - ri-performance
  - sp-performance
  - sp-explorer
  - sp-recommendation
  - sp-purchase-analyzer
  - session-sql
  - list-billing-groups
  - list-account-associations
  - list-billing-group-cost-reports
  - get-billing-group-cost-report
  - list-custom-line-items
  - list-custom-line-item-versions
  - list-resources-associated-to-custom-line-item
  - list-pricing-rules
  - list-pricing-plans
  - list-pricing-rules-for-plan
  - list-pricing-plans-for-rule
  - get-billing-transfer-preference
  - get-billing-view
  - list-billing-views
  - list-source-views-for-billing-view
  - get-resource-policy
  - list-billing-view-segments
  - list-cost-allocation-tags
  - list-cost-allocation-tag-backfill-history
  - describe-cost-category-definition
  - list-cost-category-definitions
  - invoicing
  - invoice-units
  - procurement-preferences
  - credits
  - get-billing-preferences
  - enterprise-support
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
  reaches:
    - {tool: list-billing-groups, host: billingconductor.us-east-1.amazonaws.com}
publish_image: true
