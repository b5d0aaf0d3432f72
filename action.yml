name: relnotes
description: Build a release-notes site from a repository's changelog or its history.
branding:
  icon: file-text
  color: blue

inputs:
  version:
    description: The release of relnotes to use, or "latest". By default it is the tag after the action's "@".
    default: ""
  build:
    description: With "false", relnotes is only put on the PATH, for later steps.
    default: "true"
  out:
    description: The folder to write the site to.
    default: public
  base-url:
    description: The URL that the site will be served at.
    default: ""
  args:
    description: Further sources and flags for "relnotes build", parted by white space.
    default: ""
  working-directory:
    description: The folder that holds the changelog or relnotes.toml.
    default: .
  token:
    description: The token for "github:" and "github-releases:" sources, and for relnotes' own release on this server.
    default: ${{ github.token }}
  server-url:
    description: The server that has relnotes' releases. On GitHub Enterprise, https://github.com takes the public ones.
    default: ${{ github.server_url }}

runs:
  using: composite
  steps:
    - name: Install relnotes
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/install.sh"
      env:
        RELNOTES_REPOSITORY: ${{ github.action_repository || github.repository }}
        RELNOTES_VERSION: ${{ inputs.version || github.action_ref }}
        RELNOTES_SERVER_URL: ${{ inputs.server-url }}
        RELNOTES_TOKEN: ${{ inputs.token }}
    - name: Build the site
      if: inputs.build != 'false'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/packaging/build-site.sh"
      env:
        RELNOTES_OUT: ${{ inputs.out }}
        RELNOTES_BASE_URL: ${{ inputs.base-url }}
        RELNOTES_ARGS: ${{ inputs.args }}
        GITHUB_TOKEN: ${{ inputs.token }}
