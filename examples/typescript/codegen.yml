# In an app of your own, `schema` can be a server's address: http://127.0.0.1:8000/graphql
schema: ../../api/schema.graphql
documents: src/*.ts
emitLegacyCommonJSImports: false
generates:
  src/generated/:
    preset: client
    presetConfig:
      fragmentMasking: false
    config:
      enumsAsTypes: true
      scalars:
        DateTime: string
