name: langsmith
description: Read traces, prompts, datasets and experiments in LangSmith
category: ai
keywords: [llm, evaluation, langchain, runs]
upstream:
  repo: https://github.com/langchain-ai/langsmith-mcp-server
  package: langsmith-mcp-server
  package_version: "0.1.1"
  license: MIT
runner: python
build:
  entrypoint: [langsmith-mcp-server]
env:
  - {name: LANGSMITH_API_KEY, required: true, secret: true, description: Your LangSmith key}
  - {name: LANGSMITH_WORKSPACE_ID, description: "The workspace, if the key has several"}
  - {name: LANGSMITH_ENDPOINT, description: "The API's address. The default is https://api.smith.langchain.com. A self-hosted one also needs --allow-host"}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
network: ["*.smith.langchain.com"]
tools:
  - list_prompts
  - get_prompt_by_name
  - push_prompt
  - get_thread_history
  - fetch_runs
  - list_projects
  - get_billing_usage
  - list_experiments
  - list_datasets
  - list_examples
  - read_dataset
  - read_example
  - create_dataset
  - update_examples
  - run_experiment
smoke:
  env: {LANGSMITH_API_KEY: placeholder}
  reaches:
    - {tool: list_projects, host: api.smith.langchain.com}
publish_image: true
