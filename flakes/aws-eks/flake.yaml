name: aws-eks
description: Inspect, troubleshoot and manage Amazon EKS clusters and their Kubernetes resources
category: cloud
keywords: [k8s, kubernetes, pods, containers]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.eks-mcp-server
  package_version: 0.2.1
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  # The server takes its switches only as arguments.
  entrypoint:
    - sh
    - -c
    - |
      [ -n "$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE" ] || unset AWS_PROFILE
      [ "$EKS_ALLOW_WRITE" != true ] || set -- "$@" --allow-write
      [ "$EKS_ALLOW_SENSITIVE_DATA" != true ] || set -- "$@" --allow-sensitive-data-access
      exec "$0" "$@"
    - awslabs.eks-mcp-server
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
  - name: EKS_ALLOW_WRITE
    description: With true, tools may change clusters and policies, and write files
  - name: EKS_ALLOW_SENSITIVE_DATA
    description: With true, tools may read logs, events and Kubernetes secrets
credentials:
  one_of:
    - [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]
    - [AWS_SHARED_CREDENTIALS_FILE]
mounts:
  - {name: workspace, target: /workspace, writable: true, optional: true, description: The manifests and templates that tools apply or generate}
network: ["*.amazonaws.com", "*.api.aws"]
tools:
  - list_k8s_resources
  - get_pod_logs
  - get_k8s_events
  - list_api_versions
  - manage_k8s_resource
  - apply_yaml
  - generate_app_manifest
  - search_eks_troubleshoot_guide
  - get_cloudwatch_logs
  - get_cloudwatch_metrics
  - manage_eks_stacks
  - add_inline_policy
  - get_policies_for_role
  - get_eks_metrics_guidance
  - get_eks_vpc_config
  - get_eks_insights
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
  calls:
    - tool: get_eks_metrics_guidance
      args: {resource_type: pod}
      expect:
        - target: result.content
          matcher: {contains: pod_cpu_utilization}
  reaches:
    - {tool: list_api_versions, host: eks.us-east-1.amazonaws.com}
publish_image: true
