name: aws-iac
description: Validate CloudFormation templates, explain failed deployments, and search the CDK and CloudFormation documentation
category: cloud
keywords: [infrastructure as code, cfn-lint, cfn-guard, compliance, stacks]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.aws-iac-mcp-server
  package_version: 1.0.27
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  entrypoint:
    - sh
    - -c
    - '[ -n "$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE" ] || unset AWS_PROFILE; exec "$0" "$@"'
    - awslabs.aws-iac-mcp-server
env:
  - {name: AWS_ACCESS_KEY_ID, description: "The access key's ID, needed only to examine deployments. Give this and its secret, or AWS_SHARED_CREDENTIALS_FILE"}
  - {name: AWS_SECRET_ACCESS_KEY, secret: true, description: Its secret}
  - {name: AWS_SESSION_TOKEN, secret: true, description: For temporary credentials}
  - {name: AWS_REGION, default: us-east-1, description: The region. It replaces a profile's}
  - {name: AWS_SHARED_CREDENTIALS_FILE, file: read, description: "A file with access keys, such as ~/.aws/credentials"}
  - {name: AWS_CONFIG_FILE, file: read, description: "A file with profiles, such as ~/.aws/config"}
  - {name: AWS_PROFILE, description: "The profile to use, if one of those files is given"}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
network: ["*.amazonaws.com", knowledge-mcp.global.api.aws]
tools:
  - validate_cloudformation_template
  - check_cloudformation_template_compliance
  - troubleshoot_cloudformation_deployment
  - get_cloudformation_pre_deploy_validation_instructions
  - search_cdk_documentation
  - search_cloudformation_documentation
  - search_cdk_samples_and_constructs
  - cdk_best_practices
smoke:
  env: {AWS_ACCESS_KEY_ID: placeholder, AWS_SECRET_ACCESS_KEY: placeholder}
  calls:
    - tool: validate_cloudformation_template
      args: {template_content: '{"Resources": {"Files": {"Type": "AWS::S3::Bucket", "Properties": {"Colour": "red"}}}}'}
      expect:
        - {target: "result.content[0].text", matcher: {contains: E3002}}
  reaches:
    - {tool: search_cdk_documentation, args: {query: bucket}, host: knowledge-mcp.global.api.aws}
publish_image: true
