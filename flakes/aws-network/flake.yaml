name: aws-network
description: Trace and troubleshoot AWS networks, with VPCs, transit gateways, Cloud WAN, firewalls and flow logs
category: cloud
keywords: [amazon, routes, subnet, vpn, security groups]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.aws-network-mcp-server
  package_version: "0.0.17"
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  entrypoint:
    - sh
    - -c
    - "[ -n \"$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE\" ] || unset AWS_PROFILE; exec \"$0\" \"$@\""
    - awslabs.aws-network-mcp-server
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
  - {name: AWS_MAX_ATTEMPTS, description: "How many times a request is tried, such as 3"}
credentials:
  one_of:
    - [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]
    - [AWS_SHARED_CREDENTIALS_FILE]
network: ["*.amazonaws.com"]
tools:
  - get_path_trace_methodology
  - find_ip_address
  - get_eni_details
  - detect_cwan_inspection
  - get_all_cwan_routes
  - get_cwan_routes
  - get_cwan_attachment
  - get_cwan
  - get_cwan_logs
  - get_cwan_peering
  - list_cwan_peerings
  - list_core_networks
  - simulate_cwan_route_change
  - get_firewall_rules
  - get_firewall_flow_logs
  - list_firewalls
  - detect_tgw_inspection
  - get_all_tgw_routes
  - get_tgw
  - get_tgw_routes
  - get_tgw_flow_logs
  - list_tgw_peerings
  - list_transit_gateways
  - get_vpc_flow_logs
  - get_vpc_network
  - list_vpcs
  - list_vpn_connections
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
    AWS_MAX_ATTEMPTS: "1"
  reaches:
    - {tool: list_vpcs, args: {region: us-east-1}, host: ec2.us-east-1.amazonaws.com}
publish_image: true
