- name: NightShift
  versionedSpecs:
  - {default: false, lockToDefault: false, preRelease: Alpha, version: "1.1"}
  - {default: true, lockToDefault: false, preRelease: Beta, version: "1.2"}
- name: TidalScheduling
  versionedSpecs:
  - default: false
    preRelease: Alpha
    version: "1.0"
  - default: true
    lockToDefault: true
    preRelease: GA
    version: "1.2"
- name: PaperLedger
  versionedSpecs:
  - {default: true, preRelease: GA, version: "1.0"}
  - {default: false, preRelease: Deprecated, version: 1.30}
