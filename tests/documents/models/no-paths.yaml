# Types and a webhook, and nothing to call.
openapi: 3.1.0
info: {title: "No \"paths\"\n[at] <all>", version: "1\"\n"}
webhooks:
  ../ping:
    post:
      requestBody:
        content: {application/json: {schema: {type: object, properties: {at: {type: string, format: date-time}}}}}
components:
  schemas:
    Unused: {type: object, properties: {name: {type: string}}}
