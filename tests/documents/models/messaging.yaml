# The shapes of Infobip's SMS and WhatsApp that programs/models/messaging.rs needs, under the same names.
openapi: 3.1.0
info: {title: Messaging, version: '1'}
paths:
  /sms/3/messages:
    post:
      tags: [sms]
      operationId: send-sms-messages
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/SendRequest'}}}
      responses: {'200': {description: Accepted.}}
  /sms/3/logs:
    get:
      tags: [sms]
      operationId: get-logs
      responses:
        '200':
          description: Logs.
          content:
            application/json:
              schema:
                properties:
                  results:
                    items:
                      properties:
                        sentAt: {type: string, format: date-time}
                        content: {$ref: '#/components/schemas/SmsMessageContent'}
  /sms/3/reports:
    get:
      tags: [sms]
      operationId: get-delivery-reports
      responses:
        '200':
          description: Reports.
          content:
            application/json:
              schema:
                properties:
                  results:
                    items: {properties: {callbackData: {$ref: '#/components/schemas/CallbackData'}}}
  /whatsapp/1/message/template:
    post:
      tags: [whatsapp]
      operationId: send-whatsapp-template-message
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/SendTemplateRequest'}}}
      responses: {'200': {description: Accepted.}}
  /whatsapp/2/senders/{sender}/templates:
    get:
      tags: [whatsapp]
      operationId: get-whatsapp-templates
      parameters: [{name: sender, in: path, required: true, schema: {type: string}}]
      responses:
        '200':
          description: Templates.
          content:
            application/json:
              schema: {properties: {templates: {items: {$ref: '#/components/schemas/Template'}}}}
components:
  schemas:
    CallbackData: {oneOf: [{type: string}, {type: object, additionalProperties: {}}]}
    SendRequest:
      required: [messages]
      properties: {messages: {items: {$ref: '#/components/schemas/SmsMessage'}}}
    SmsMessage:
      required: [destinations, content]
      properties:
        sender: {type: string}
        destinations: {items: {$ref: '#/components/schemas/Recipient'}}
        content: {$ref: '#/components/schemas/SmsMessageContent'}
    Recipient: {required: [to], properties: {to: {type: string}}}
    SmsMessageContent:
      anyOf:
        - $ref: '#/components/schemas/SmsTextMessageContent'
        - $ref: '#/components/schemas/SmsBinaryMessageContent'
    SmsTextMessageContent: {required: [text], properties: {text: {type: string}}}
    SmsBinaryMessageContent: {required: [hex], properties: {hex: {type: string}}}
    SendTemplateRequest:
      required: [messages]
      properties: {messages: {items: {$ref: '#/components/schemas/TemplateMessage'}}}
    TemplateMessage:
      required: [from, to, content]
      properties:
        from: {type: string}
        to: {type: string}
        content: {$ref: '#/components/schemas/TemplateContent'}
    TemplateContent:
      required: [templateName, templateData, language]
      properties:
        templateName: {type: string}
        templateData: {$ref: '#/components/schemas/TemplateDataContent'}
        language: {type: string}
    TemplateDataContent:
      required: [body]
      properties: {body: {$ref: '#/components/schemas/TemplateBodyContent'}}
    TemplateBodyContent:
      required: [placeholders]
      properties: {placeholders: {items: {type: string}}}
    Template:
      properties:
        id: {type: string}
        businessAccountId: {type: integer, format: int32}
        category: {type: string, enum: [MARKETING, UTILITY]}
      discriminator: {propertyName: category, mapping: {MARKETING: MarketingTemplate}}
    MarketingTemplate:
      allOf: [{$ref: '#/components/schemas/Template'}, {properties: {structure: {type: object}}}]
