name: pagerduty
description: Read PagerDuty incidents, services and schedules
category: observability
keywords: [on-call, alerts, escalation]
upstream:
  package: pagerduty-mcp
  package_version: "1.1.0"
  license: Apache-2.0
runner: python
runner_version: "3.12"
build:
  entrypoint: [pagerduty-mcp]
env:
  - name: PAGERDUTY_USER_API_KEY
    required: true
    secret: true
    description: A user API token
  - name: PAGERDUTY_API_HOST
    description: The API's URL, such as https://api.eu.pagerduty.com for the EU region
network: [api.pagerduty.com, api.eu.pagerduty.com]
tools:
  - list_alert_grouping_settings
  - get_alert_grouping_setting
  - list_alerts_from_incident
  - get_alert_from_incident
  - list_change_events
  - get_change_event
  - list_service_change_events
  - list_incident_change_events
  - list_incidents
  - get_incident
  - get_outlier_incident
  - get_past_incidents
  - get_related_incidents
  - list_incident_notes
  - list_incident_workflows
  - get_incident_workflow
  - list_services
  - get_service
  - get_technical_service_dependencies
  - list_teams
  - get_team
  - list_team_members
  - get_user_data
  - list_users
  - list_schedules
  - get_schedule
  - list_schedule_users
  - list_schedule_v3_rotations
  - get_schedule_v3_rotation
  - list_schedule_v3_rotation_events
  - get_schedule_v3_rotation_event
  - list_schedule_v3_custom_shifts
  - get_schedule_v3_custom_shift
  - list_schedule_v3_overrides
  - get_schedule_v3_override
  - list_oncalls
  - list_log_entries
  - get_log_entry
  - list_escalation_policies
  - get_escalation_policy
  - list_event_orchestrations
  - get_event_orchestration
  - get_event_orchestration_router
  - get_event_orchestration_service
  - get_event_orchestration_global
  - list_status_pages
  - list_status_page_severities
  - list_status_page_impacts
  - list_status_page_statuses
  - get_status_page_post
  - list_status_page_post_updates
  - get_responder_metrics
  - get_incident_metrics_by_service
  - get_incident_metrics_by_team
  - get_responder_load_metrics
  - get_incident_metrics_all
  - list_business_services
  - get_business_service_dependencies
  - list_priorities
  - list_webhook_subscriptions
  - get_webhook_subscription
  - list_extension_schemas
  - get_extension_schema
smoke:
  env:
    PAGERDUTY_USER_API_KEY: placeholder
  reaches:
    - {tool: list_alert_grouping_settings, host: api.pagerduty.com}
publish_image: true
