// The little of a page that site.ts and load.ts read as they are imported. A test that reaches them imports this first.
Object.assign(globalThis, {
  window: globalThis,
  location: new URL("https://notes.example/"),
  document: { documentElement: { dataset: {}, lang: "en" }, body: { dataset: {} } },
});
