name: jupyter
description: Edit and run the notebooks of your Jupyter server
category: data
keywords: [jupyterlab, ipynb, python, kernel, data science]
upstream:
  repo: https://github.com/datalayer/jupyter-mcp-server
  package: jupyter-mcp-server
  package_version: 2.2.4
  license: BSD-3-Clause
runner: python
build:
  entrypoint: [jupyter-mcp-server]
env:
  - {name: JUPYTER_URL, required: true, description: "Your server's address, such as http://localhost:8888. It needs the extension jupyter-collaboration"}
  - {name: JUPYTER_TOKEN, secret: true, description: Its token}
  - {name: JUPYTER_PASSWORD, secret: true, description: "Its password, in place of a token"}
  - {name: ALLOW_IMG_OUTPUT, description: "With false, leaves images out of the cells' output"}
  - {name: JUPYTER_MCP_EXECUTION_TIMEOUT, description: The seconds that a cell may run}
  - {name: START_NEW_CODE_SANDBOX, default: "false", description: "With true, starts a kernel at once, and does not answer until Jupyter does"}
tools:
  - clear_cell_output
  - connect_to_jupyter
  - delete_cell
  - edit_cell_source
  - execute_cell
  - execute_code
  - insert_cell
  - insert_execute_code_cell
  - list_files
  - list_kernels
  - list_notebooks
  - move_cell
  - overwrite_cell_source
  - read_cell
  - read_notebook
  - restart_notebook
  - unuse_notebook
  - use_notebook
smoke:
  env: {JUPYTER_URL: "http://placeholder.invalid"}
  reaches:
    - {tool: list_kernels, host: placeholder.invalid}
publish_image: true
