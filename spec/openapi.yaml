openapi: 3.1.0
info:
  title: Infobip audiences and persons
  version: '1'
  description: >-
    An independent description of 13 Infobip operations: those that manage Messenger audiences
    and the person profiles of People.

# Schema keys, operation ids and shapes are Infobip's, so that code written against a crate made
# from this file also compiles against one made from the whole API. Where Infobip's shapes are
# wrong they are wrong here too: the overlays in generator/infobip correct both documents alike.

tags:
  - {name: channels, x-type: category, x-displayName: Channels}
  - name: messenger
    description: Audiences for marketing messages on Messenger.
    x-type: product
    x-displayName: Messenger
  - {name: audiences-messenger, x-type: section, x-displayName: Manage audiences}
  - {name: customer-engagement, x-type: category, x-displayName: Customer Engagement}
  - name: people
    description: Profiles of the people whom an account talks to.
    x-type: product
    x-displayName: People
  - {name: person-profile, x-type: section, x-displayName: Person profile}

paths:
  /messenger/1/audiences:
    get:
      operationId: get-messenger-audiences
      summary: Lists the audiences of an ad account.
      tags: [channels, messenger, audiences-messenger]
      parameters:
        - name: adAccountId
          in: query
          required: true
          description: The Meta ad account that owns the audiences.
          schema: {type: string}
      responses:
        '200':
          description: The account's audiences.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.GetAudiencesResponse'}
              example:
                audiences:
                  - {id: '6001', name: Spring sale, description: Opted in at checkout, adAccountId: act_77, pageId: '5150'}
                  - {id: '6002', name: Returning buyers, adAccountId: act_77, pageId: '5150'}
        '400': {$ref: '#/components/responses/ApiError400'}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '429': {$ref: '#/components/responses/ApiError429'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['messenger:manage']
      x-is-early-access: true
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    post:
      operationId: create-messenger-audience
      summary: Creates an empty audience.
      tags: [channels, messenger, audiences-messenger]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.CreateAudienceRequest'}
            example: {name: Spring sale, description: Opted in at checkout, adAccountId: act_77, pageId: '5150'}
      responses:
        '201':
          description: The new audience.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.CreateAudienceResponse'}
              example: {id: '6001', name: Spring sale, description: Opted in at checkout, adAccountId: act_77, pageId: '5150'}
        '400': {$ref: '#/components/responses/ApiError400'}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '429': {$ref: '#/components/responses/ApiError429'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['messenger:manage']
      x-is-early-access: true
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]

  /messenger/1/audiences/{audienceId}:
    delete:
      operationId: delete-messenger-audience
      summary: Deletes an audience.
      description: This cannot be undone, and campaigns aimed at the audience stop.
      tags: [channels, messenger, audiences-messenger]
      parameters:
        - $ref: '#/components/parameters/AudienceId'
      responses:
        '204':
          description: The audience is gone.
        '400': {$ref: '#/components/responses/ApiError400'}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '404': {$ref: '#/components/responses/NoSuchAudience'}
        '429': {$ref: '#/components/responses/ApiError429'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['messenger:manage']
      x-is-early-access: true
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]

  /messenger/1/audiences/{audienceId}/users:
    post:
      operationId: upload-messenger-audience-users
      summary: Adds people to an audience.
      description: Meta looks each hash up among its users. The reply has counts, but does not say who matched.
      tags: [channels, messenger, audiences-messenger]
      parameters:
        - $ref: '#/components/parameters/AudienceId'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUsersRequest'}
            example:
              data:
                - phone: 033134b911b137918338415ee3d20a064b24773d36a3b02e8b99fdd3fcd6b4cd
                  email: e233d4a29013e9d87150c6237c6777bedf379ebf1acdc5d6126fec7e8bb74fb5
                - email: f7faa8d2b759b8e4a6f0577503650137cf17a7f2e8408fc7f7bdb3c556dfdcf0
      responses:
        '200':
          description: How many entries were taken and how many refused.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUsersResponse'}
              example:
                audienceId: '6001'
                numReceived: 2
                numInvalidEntries: 0
                subscriptionInfo: {numSubscribersReceived: 1, numSubscribersInvalidEntries: 0}
        '400': {$ref: '#/components/responses/ApiError400'}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '404': {$ref: '#/components/responses/NoSuchAudience'}
        '429': {$ref: '#/components/responses/ApiError429'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['messenger:manage']
      x-is-early-access: true
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    delete:
      operationId: remove-messenger-audience-users
      summary: Removes people from an audience.
      description: A hash that matches nobody is not an error, so a wrongly hashed person stays in the audience.
      tags: [channels, messenger, audiences-messenger]
      parameters:
        - $ref: '#/components/parameters/AudienceId'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUsersRequest'}
            example:
              data:
                - phone: 033134b911b137918338415ee3d20a064b24773d36a3b02e8b99fdd3fcd6b4cd
      responses:
        '200':
          description: How many entries were taken and how many refused.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUsersResponse'}
              example: {audienceId: '6001', numReceived: 1, numInvalidEntries: 0}
        '400': {$ref: '#/components/responses/ApiError400'}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '404': {$ref: '#/components/responses/NoSuchAudience'}
        '429': {$ref: '#/components/responses/ApiError429'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{OAuth2: []}, {IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}]
      x-scopes: ['messenger:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]

  /people/2/persons:
    get:
      operationId: get-a-single-person-or-a-list-of-people
      summary: Reads one person, or lists persons.
      description: With an `identifier` the reply is that person. Without one it is a page of all who pass `filter`.
      tags: [customer-engagement, people, person-profile]
      parameters:
        - $ref: '#/components/parameters/Identifier'
        - $ref: '#/components/parameters/Sender'
        - $ref: '#/components/parameters/IdentifierType'
        - name: limit
          in: query
          description: The size of a page, up to 1,000. The service takes 20 if it is left out.
          schema: {type: integer, format: int32}
        - name: page
          in: query
          description: Which page to read, counted from 1.
          schema: {type: integer, format: int32}
        - name: includeTotalCount
          in: query
          description: Whether to count the matches on all pages too.
          schema: {type: boolean}
        - name: orderBy
          in: query
          description: >-
            What to sort by, such as `lastName:asc` or `createdAt:desc`. `firstName` and `modifiedAt`
            work as well.
          schema: {type: string}
        - name: filter
          in: query
          description: >-
            A condition as JSON text, such as `{"#startsWith": {"city": "Tromsø"}}`. Compare with `#eq`,
            `#ne`, `#gt`, `#gte`, `#lt`, `#lte`, `#contains`, `#notContain`, `#startsWith` and `#endsWith`;
            combine with `#and` and `#or`.
          schema: {type: string}
      responses:
        '200':
          description: The person, or a page of persons.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'
              examples:
                one:
                  value:
                    id: 4021
                    externalId: crm-4021
                    type: CUSTOMER
                    firstName: Test
                    lastName: Customer
                    birthDate: '1990-04-02'
                    createdAt: '2026-02-03T08:15:00'
                    modifiedAt: '2026-05-06T17:40:12'
                    origin: API
                    modifiedFrom: PORTAL
                    tags: [newsletter]
                    customAttributes: {plan: gold, seats: 12, trial: false, basket: [{sku: A-1, price: 4.5}]}
                    integrations: {salesforce: {contactId: c-88}}
                    contactInformation:
                      phone: [{number: '447700900123'}]
                      email: [{address: customer@example.com}]
                      push: [{applicationId: shop-app, registrationId: device-1, isPrimary: true, systemData: {os: iOS}}]
                      telegram: [{applicationId: shop-bot, userId: '9001'}]
                page:
                  value:
                    persons:
                      - {id: 4021, externalId: crm-4021}
                      - {id: 4022, type: LEAD}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage', 'people:read']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    put:
      operationId: update-a-person
      summary: Replaces a person.
      description: Whatever the body leaves out is erased, be it an attribute, a tag, a phone or an email address.
      tags: [customer-engagement, people, person-profile]
      parameters:
        - $ref: '#/components/parameters/Identifier'
        - $ref: '#/components/parameters/Sender'
        - $ref: '#/components/parameters/IdentifierType'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
            example:
              externalId: crm-4021
              city: Tromsø
              contactInformation: {email: [{address: customer@example.com}]}
      responses:
        '200':
          description: The person as now stored.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
              example:
                id: 4021
                externalId: crm-4021
                city: Tromsø
                modifiedAt: '2026-05-07T09:00:00'
                contactInformation: {email: [{address: customer@example.com}]}
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    post:
      operationId: create-a-new-person
      summary: Creates a person.
      tags: [customer-engagement, people, person-profile]
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
            example:
              externalId: crm-4022
              type: LEAD
              preferredLanguage: nb-NO
              contactInformation: {phone: [{number: '447700900456'}]}
      responses:
        '200':
          description: The new person.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
              example:
                id: 4022
                externalId: crm-4022
                type: LEAD
                preferredLanguage: nb-NO
                origin: API
                createdAt: '2026-05-07T09:05:30'
                contactInformation: {phone: [{number: '447700900456'}]}
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 10, numberOfTimeUnits: 0, timeUnit: s}]
    delete:
      operationId: delete-a-person
      summary: Deletes a person.
      tags: [customer-engagement, people, person-profile]
      parameters:
        - $ref: '#/components/parameters/Identifier'
        - $ref: '#/components/parameters/Sender'
        - $ref: '#/components/parameters/IdentifierType'
      responses:
        '200':
          description: The person is gone.
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    patch:
      operationId: partial-person-update
      summary: Changes part of a person.
      description: Attributes that the body leaves out stay. Its tags, phones and email addresses join those already stored.
      tags: [customer-engagement, people, person-profile]
      parameters:
        - $ref: '#/components/parameters/Identifier'
        - $ref: '#/components/parameters/Sender'
        - $ref: '#/components/parameters/IdentifierType'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
            example: {tags: [returning], customAttributes: {seats: 15}}
      responses:
        '200':
          description: The person as now stored.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
              example: {id: 4021, tags: [newsletter, returning], customAttributes: {plan: gold, seats: 15}}
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]

  /people/2/persons/batch:
    post:
      operationId: batch-people-create
      summary: Creates up to 1,000 persons.
      tags: [customer-engagement, people, person-profile]
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateRequest'}
            example:
              people:
                - {externalId: crm-4023, contactInformation: {email: [{address: first@example.com}]}}
                - {externalId: crm-4021}
      responses:
        '200':
          description: The entries that failed, if any.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateResponse'}
              example: {results: []}
        '207':
          description: The entries that failed.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateResponse'}
              example:
                results:
                  - {index: 1, status: 400, errors: [{message: That external id is taken.}]}
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    delete:
      operationId: batch-people-delete
      summary: Deletes up to 1,000 persons.
      tags: [customer-engagement, people, person-profile]
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteRequest'}
            example:
              people:
                - query: {type: EMAIL, identifier: first@example.com}
                - query: {type: TELEGRAM, identifier: '9001', sender: shop-bot}
      responses:
        '200':
          description: The entries that failed, if any.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteResponse'}
              example: {results: []}
        '207':
          description: The entries that failed.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteResponse'}
              example:
                results:
                  - query: {type: EMAIL, identifier: first@example.com}
                    status: 409
                    errors: [{message: Nobody has that address.}]
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    patch:
      operationId: batch-people-update
      summary: Changes part of up to 1,000 persons.
      description: Attributes that an entry leaves out stay. Its tags, phones and email addresses join those already stored.
      tags: [customer-engagement, people, person-profile]
      requestBody:
        content:
          application/json:
            schema:
              allOf:
                - title: Batch people update
                  description: Changes to several persons.
                  type: object
                  properties:
                    people:
                      description: One entry for each person.
                      type: array
                      items:
                        description: Whom to change, and how.
                        type: object
                        properties:
                          query: {$ref: '#/components/schemas/d4672690671974f6265c4d7a3cef5f9272fe4290e9edb608eab676ae3febd3a1.IdentityQuery'}
                          update: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
            example:
              people:
                - query: {type: EXTERNAL_ID, identifier: crm-4022}
                  update: {type: CUSTOMER}
      responses:
        '200':
          description: The entries that failed, if any.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/2a46bdef7a59052adf56f3586860f3d5ab1636f1aff3d3f91907d1203b8dad63.BatchUpdateResponse'}
              example: {results: []}
        '207':
          description: The entries that failed.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/2a46bdef7a59052adf56f3586860f3d5ab1636f1aff3d3f91907d1203b8dad63.BatchUpdateResponse'}
              example:
                results:
                  - query: {type: EXTERNAL_ID, identifier: crm-4022}
                    status: 409
                    isModified: false
                    errors: [{message: Nobody has that external id.}]
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]

components:
  securitySchemes:
    APIKeyHeader: {type: apiKey, in: header, name: Authorization, description: 'An API key, sent as `App <key>`.'}
    Basic: {type: http, scheme: basic, description: A user name and password.}
    IBSSOTokenHeader: {type: apiKey, in: header, name: Authorization, description: 'A session token, sent as `IBSSO <token>`.'}
    OAuth2:
      type: oauth2
      description: A bearer token, got with client credentials.
      flows:
        clientCredentials: {tokenUrl: 'https://api.infobip.com/auth/1/oauth2/token', scopes: {}}

  parameters:
    AudienceId:
      name: audienceId
      in: path
      required: true
      description: The id that the audience got when it was created.
      schema: {type: string}
    Identifier:
      name: identifier
      in: query
      description: The value to find the person by, of the kind that `type` names.
      schema: {type: string}
    Sender:
      name: sender
      in: query
      description: The sender or application within which `identifier` is unique. Ids, phones and email addresses need none.
      schema: {type: string}
    IdentifierType:
      name: type
      in: query
      description: What kind of value `identifier` is.
      schema: {$ref: '#/components/schemas/67ea2a2f468d202db25df7b2d86e54c3628a74b47c8fd9cf8429d0e9a038dd27.PersonUniqueFieldType'}

  responses:
    ApiError400:
      description: The request is not valid.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiError'}
          example:
            errorCode: E400
            description: One value is out of range.
            action: Mend it and send again.
            violations: [{property: name, violation: is too long}]
            resources: [{name: Limits, url: 'https://example.com/limits'}]
    ApiError401:
      description: The credentials are missing or wrong.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiError'}
          example: {errorCode: E401, description: Unknown key., action: Check the key., violations: [], resources: []}
    ApiError403:
      description: The credentials lack the scope.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiError'}
          example: {errorCode: E403, description: Scope missing., action: Grant the scope., violations: [], resources: []}
    ApiError429:
      description: The account is over its rate limit.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiError'}
          example: {errorCode: E429, description: Over the limit., action: Slow down., violations: [], resources: []}
    ApiError500:
      description: The service failed.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiError'}
          example: {errorCode: E500, description: Internal fault., action: Try later., violations: [], resources: []}
    NoSuchAudience:
      description: No audience has that id.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiError'}
          example: {errorCode: E404, description: Unknown audience., action: Check the id., violations: [], resources: []}
    ApiException400:
      description: The request is not valid.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiException'}
          example:
            requestError:
              serviceException: {messageId: BAD_REQUEST, text: One value is out of range., validationErrors: {city: [is too long]}}
    ApiException401:
      description: The credentials are missing or wrong.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiException'}
          example: {requestError: {serviceException: {messageId: UNAUTHORIZED, text: Unknown key.}}}
    ApiException403:
      description: The credentials lack the scope.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiException'}
          example: {requestError: {serviceException: {messageId: FORBIDDEN, text: Scope missing.}}}
    ApiException429:
      description: The account is over its rate limit.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiException'}
          example: {requestError: {serviceException: {messageId: TOO_MANY_REQUESTS, text: Over the limit.}}}
    ApiException500:
      description: The service failed.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiException'}
          example: {requestError: {serviceException: {messageId: GENERAL_ERROR, text: Internal fault.}}}
    PeopleError:
      description: Any other failure.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/85ef14f921059c8d596d8b833b8a149dc14381e2ba3cfb5faaea9e6ec02a0f36.ApiException'}
          example: {requestError: {serviceException: {messageId: NOT_FOUND, text: Nobody matches.}}}

  schemas:
    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.GetAudiencesResponse:
      description: The audiences of an ad account.
      type: object
      properties:
        audiences:
          description: One entry for each audience.
          type: array
          items: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.GetAudienceResponse'}

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.GetAudienceResponse:
      description: An audience in a list.
      type: object
      properties:
        id: {type: string, description: The id that Meta gave the audience.}
        name: {type: string, description: What the audience is called.}
        description: {type: string, description: A note on what it is for.}
        adAccountId: {type: string, description: The Meta ad account that owns it.}
        pageId: {type: string, description: The Facebook page that messages come from.}

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.CreateAudienceRequest:
      description: An audience to create.
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 255, description: What the audience is called.}
        description: {type: string, minLength: 0, maxLength: 1024, description: A note on what it is for.}
        adAccountId: {type: string, minLength: 1, maxLength: 100, description: The Meta ad account that will own it.}
        pageId: {type: string, minLength: 1, maxLength: 100, description: The Facebook page that messages will come from.}
      required: [adAccountId, name, pageId]

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.CreateAudienceResponse:
      description: An audience that was just created.
      type: object
      properties:
        id: {type: string, description: The id that Meta gave the audience.}
        name: {type: string, description: What the audience is called.}
        description: {type: string, description: A note on what it is for.}
        adAccountId: {type: string, description: The Meta ad account that owns it.}
        pageId: {type: string, description: The Facebook page that messages come from.}

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUsersRequest:
      description: People to add to an audience or to remove from it.
      type: object
      properties:
        data:
          description: One entry for each person.
          type: array
          minItems: 1
          maxItems: 10000
          items: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUser'}
      required: [data]

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUser:
      description: A person, known by the hash of a phone, of an email address, or of both.
      type: object
      properties:
        phone:
          description: SHA-256, in lower-case hex, of the digits of country code and national number.
          type: string
          minLength: 64
          maxLength: 64
          pattern: '^[0-9a-f]{64}$'
        email:
          description: SHA-256, in lower-case hex, of the address once trimmed and put in lower case.
          type: string
          minLength: 64
          maxLength: 64
          pattern: '^[0-9a-f]{64}$'

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUsersResponse:
      description: What became of an upload or a removal, in counts.
      type: object
      properties:
        audienceId: {type: string, description: The audience that was changed.}
        numReceived: {type: integer, format: int32, description: How many entries arrived.}
        numInvalidEntries: {type: integer, format: int32, description: How many entries were refused.}
        subscriptionInfo: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.SubscriptionInfo'}

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.SubscriptionInfo:
      description: The counts that concern Messenger subscribers.
      type: object
      properties:
        numSubscribersReceived: {type: integer, format: int32, description: How many subscribers matched.}
        numSubscribersInvalidEntries: {type: integer, format: int32, description: How many subscriber entries were refused.}

    a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2:
      description: A person's profile.
      type: object
      properties:
        address: {type: string, description: 'The street address, in up to 256 characters.'}
        birthDate: {type: string, description: 'The day of birth, such as `1990-04-02`.'}
        city: {type: string, description: 'The city, in up to 50 characters.'}
        computedAttributes:
          description: Values that the service works out by itself.
          type: object
          additionalProperties: {type: object}
          readOnly: true
        contactInformation: {$ref: '#/components/schemas/61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamPersonContactsV2'}
        country: {type: string, description: 'The country, in up to 50 characters.'}
        createdAt: {type: string, readOnly: true, description: 'When the profile was made, such as `2026-02-03T08:15:00`.'}
        customAttributes:
          description: The account's own attributes, by name. A value may take up to 4,096 characters.
          type: object
          additionalProperties: {type: object}
        externalId: {type: string, description: 'The id of this person in another system, in up to 256 characters.'}
        firstName: {type: string, description: 'The given name, in up to 255 characters.'}
        gender: {$ref: '#/components/schemas/bd4ede8ed45be5abed1981f01dd3d5e59730966bed7e4695994e920454030b86.IamGender'}
        id: {type: integer, format: int64, readOnly: true, description: The id that the service gave the profile.}
        integrations:
          description: The same person in connected systems.
          allOf:
            - $ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamIntegrationsV2'
          readOnly: true
        lastName: {type: string, description: 'The family name, in up to 255 characters.'}
        middleName: {type: string, description: 'The middle name, in up to 50 characters.'}
        modifiedAt: {type: string, readOnly: true, description: 'When the profile last changed, written like `createdAt`.'}
        modifiedFrom:
          description: Where the last change came from.
          allOf:
            - $ref: '#/components/schemas/bd4ede8ed45be5abed1981f01dd3d5e59730966bed7e4695994e920454030b86.IamOrigin'
          readOnly: true
        origin:
          description: Where the profile came from.
          allOf:
            - $ref: '#/components/schemas/bd4ede8ed45be5abed1981f01dd3d5e59730966bed7e4695994e920454030b86.IamOrigin'
          readOnly: true
        preferredLanguage: {type: string, description: 'A language, with or without a region: `nb` or `nb-NO`.'}
        profilePicture: {type: string, description: 'The URL of a portrait, in up to 2,083 characters.'}
        tags: {type: array, items: {type: string}, description: The names of the tags on the profile.}
        type: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamTypeV2'}

    61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamPersonContactsV2:
      description: The ways to reach a person. Only phones and email addresses can be written.
      type: object
      properties:
        appleBusinessChat:
          description: Accounts on Apple Messages for Business.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        email:
          description: Email addresses.
          type: array
          items: {$ref: '#/components/schemas/61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamEmailContactV2'}
        facebook:
          description: Accounts on Messenger.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        instagram:
          description: Accounts on Instagram.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        instagramDm:
          description: Accounts on Instagram direct messages.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        kakaoSangdam:
          description: Accounts on Kakao Sangdam.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        line:
          description: Accounts on LINE.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        liveChat:
          description: Accounts on Live Chat.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        openChannel:
          description: Accounts on Open Channel.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        phone:
          description: Phones.
          type: array
          items: {$ref: '#/components/schemas/61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamPhoneContactV2'}
        push:
          description: Mobile apps that take push notifications.
          type: array
          items: {$ref: '#/components/schemas/61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamPushContactV2'}
          readOnly: true
        telegram:
          description: Accounts on Telegram.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        tiktokBm:
          description: Accounts on TikTok Business Messaging.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        twitter:
          description: Accounts on X, formerly Twitter.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        viberBots:
          description: Accounts on Viber bots.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        webpush:
          description: Browsers that take push notifications.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonPushContact'}
          readOnly: true
        whatsapp:
          description: Accounts on WhatsApp.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        zaloFollower:
          description: Accounts on Zalo, as a follower.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true

    61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamEmailContactV2:
      description: An email address of a person.
      type: object
      properties:
        address: {type: string, description: 'The address, such as `customer@example.com`.'}

    61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamPhoneContactV2:
      description: A phone of a person.
      type: object
      properties:
        number: {type: string, description: 'The number with its country code, such as `447700900123`.'}

    61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamPushContactV2:
      description: An installation of a mobile app that takes push notifications.
      type: object
      properties:
        additionalData:
          description: Further values that the app reported.
          type: object
          additionalProperties: {type: object}
          readOnly: true
        applicationId: {type: string, readOnly: true, description: The app that is installed.}
        isPrimary: {type: boolean, readOnly: true, description: Whether this is the person's main device.}
        registrationId: {type: string, readOnly: true, description: The id of the installation.}
        systemData:
          description: What the channel or device tells about itself and its user.
          type: object
          additionalProperties: {type: object}
          readOnly: true

    b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonPushContact:
      description: A browser that takes push notifications.
      type: object
      properties:
        additionalData:
          description: Further values that the app reported.
          type: object
          additionalProperties: {type: object}
          readOnly: true
        applicationId: {type: string, readOnly: true, description: The web app that was subscribed to.}
        registrationId: {type: string, readOnly: true, description: The id of the subscription.}
        systemData:
          description: What the channel or device tells about itself and its user.
          type: object
          additionalProperties: {type: object}
          readOnly: true

    b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact:
      description: A person's account on a chat channel.
      type: object
      properties:
        applicationId: {type: string, readOnly: true, description: The sender or application that the person talks to.}
        systemData:
          description: What the channel or device tells about itself and its user.
          type: object
          additionalProperties: {type: object}
          readOnly: true
        userId: {type: string, readOnly: true, description: The id that the channel knows the person by.}

    a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamIntegrationsV2:
      description: A person's records in connected systems.
      type: object
      properties:
        salesforce: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamSalesforceV2'}

    a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamSalesforceV2:
      description: A person's records in Salesforce.
      type: object
      properties:
        contactId: {type: string, description: The id of the contact.}
        leadId: {type: string, description: The id of the lead.}

    bd4ede8ed45be5abed1981f01dd3d5e59730966bed7e4695994e920454030b86.IamGender:
      description: A person's gender.
      type: string
      enum: [MALE, FEMALE]

    bd4ede8ed45be5abed1981f01dd3d5e59730966bed7e4695994e920454030b86.IamOrigin:
      description: The way by which a profile was made or changed.
      type: string
      enum: [API, PORTAL, WEB_SDK, INTEGRATION, PUSH, FACEBOOK, LINE, TELEGRAM, SALESFORCE, DYNAMICS, ZAPIER,
             FORMS, COMPUTED, ANSWERS, CONVERSATIONS]

    a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamTypeV2:
      description: Whether a person is a customer or a lead. A new profile is a customer unless it says otherwise.
      type: string
      enum: [CUSTOMER, LEAD]

    67ea2a2f468d202db25df7b2d86e54c3628a74b47c8fd9cf8429d0e9a038dd27.PersonUniqueFieldType:
      description: A kind of value that identifies a person.
      type: string
      enum: [ID, EXTERNAL_ID, PHONE, EMAIL, LINE, FACEBOOK, TELEGRAM, PUSH, WEB_PUSH, LIVE_CHAT, VIBER_BOTS,
             INSTAGRAM, INSTAGRAM_DM, TWITTER, APPLE_BUSINESS_CHAT, KAKAO_SANGDAM, OPEN_CHANNEL, ZALO_FOLLOWER,
             TIKTOK_BM, WHATSAPP, KAKAO_TALK]

    d4672690671974f6265c4d7a3cef5f9272fe4290e9edb608eab676ae3febd3a1.IdentityQuery:
      description: Picks out one person.
      type: object
      properties:
        identifier: {type: string, description: 'The value to find the person by, of the kind that `type` names.'}
        sender:
          description: The sender or application within which `identifier` is unique. Ids, phones and email addresses need none.
          type: string
        type: {$ref: '#/components/schemas/67ea2a2f468d202db25df7b2d86e54c3628a74b47c8fd9cf8429d0e9a038dd27.PersonUniqueFieldType'}

    c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateRequest:
      description: Persons to create.
      type: object
      properties:
        people:
          description: One profile for each person.
          type: array
          items: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}

    c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateResponse:
      description: The reply to a batch of creations.
      type: object
      properties:
        results:
          description: The entries that failed. Those that succeeded are not listed.
          type: array
          items: {$ref: '#/components/schemas/c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateResult'}

    c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateResult:
      description: Why one person was not created.
      type: object
      properties:
        errors:
          description: What was wrong.
          type: array
          items: {$ref: '#/components/schemas/3206ab1528b990358dc5d8da723b52b5db6e1d582712d39b5ed66ac5c4b1e84f.BatchOperationError'}
        index: {type: integer, format: int32, description: The entry's position in the request.}
        status: {type: integer, format: int32, description: An HTTP status for this entry alone.}

    d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteRequest:
      description: Persons to delete.
      type: object
      properties:
        people:
          description: One entry for each person.
          type: array
          items: {$ref: '#/components/schemas/d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteEntry'}

    d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteEntry:
      description: One person to delete.
      type: object
      properties:
        query: {$ref: '#/components/schemas/d4672690671974f6265c4d7a3cef5f9272fe4290e9edb608eab676ae3febd3a1.IdentityQuery'}

    d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteResponse:
      description: The reply to a batch of deletions.
      type: object
      properties:
        results:
          description: The entries that failed. Those that succeeded are not listed.
          type: array
          items: {$ref: '#/components/schemas/d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteResult'}

    d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteResult:
      description: Why one person was not deleted.
      type: object
      properties:
        errors:
          description: What was wrong.
          type: array
          items: {$ref: '#/components/schemas/3206ab1528b990358dc5d8da723b52b5db6e1d582712d39b5ed66ac5c4b1e84f.BatchOperationError'}
        query: {$ref: '#/components/schemas/d4672690671974f6265c4d7a3cef5f9272fe4290e9edb608eab676ae3febd3a1.IdentityQuery'}
        status: {type: integer, format: int32, description: An HTTP status for this entry alone. 409 means that no such person exists.}

    2a46bdef7a59052adf56f3586860f3d5ab1636f1aff3d3f91907d1203b8dad63.BatchUpdateResponse:
      description: The reply to a batch of changes.
      type: object
      properties:
        results:
          description: The entries that failed. Those that succeeded are not listed.
          type: array
          items: {$ref: '#/components/schemas/2a46bdef7a59052adf56f3586860f3d5ab1636f1aff3d3f91907d1203b8dad63.BatchUpdateResult'}

    2a46bdef7a59052adf56f3586860f3d5ab1636f1aff3d3f91907d1203b8dad63.BatchUpdateResult:
      description: Why one person was not changed as asked.
      type: object
      properties:
        errors:
          description: What was wrong.
          type: array
          items: {$ref: '#/components/schemas/3206ab1528b990358dc5d8da723b52b5db6e1d582712d39b5ed66ac5c4b1e84f.BatchOperationError'}
        isModified: {type: boolean, description: Whether the profile changed.}
        query: {$ref: '#/components/schemas/d4672690671974f6265c4d7a3cef5f9272fe4290e9edb608eab676ae3febd3a1.IdentityQuery'}
        status: {type: integer, format: int32, description: An HTTP status for this entry alone. 409 means that no such person exists.}

    3206ab1528b990358dc5d8da723b52b5db6e1d582712d39b5ed66ac5c4b1e84f.BatchOperationError:
      description: One fault of an entry in a batch.
      type: object
      properties:
        message: {type: string, description: The fault in words.}

    ApiError:
      description: An error with a code, advice and the values at fault.
      type: object
      properties:
        errorCode: {type: string, description: A code for the kind of error.}
        description: {type: string, description: What went wrong.}
        action: {type: string, description: What to do about it.}
        violations:
          description: The values that were refused.
          type: array
          items: {$ref: '#/components/schemas/ApiErrorViolation'}
        resources:
          description: Pages that may help.
          type: array
          items: {$ref: '#/components/schemas/ApiErrorResource'}
      required: [action, description, errorCode, resources, violations]

    ApiErrorViolation:
      description: A value that was refused.
      type: object
      properties:
        property: {type: string, description: Where in the request it is.}
        violation: {type: string, description: What is wrong with it.}

    ApiErrorResource:
      description: A page that may help with an error.
      type: object
      properties:
        name: {type: string, description: Its title.}
        url: {type: string, description: Its address.}

    ApiException:
      description: An error in the `requestError` envelope.
      type: object
      properties:
        requestError: {$ref: '#/components/schemas/ApiRequestError'}

    ApiRequestError:
      description: The inside of the `requestError` envelope.
      type: object
      properties:
        serviceException: {$ref: '#/components/schemas/ApiRequestErrorDetails'}

    ApiRequestErrorDetails:
      description: The code and text of an error, with the values at fault.
      type: object
      properties:
        messageId: {type: string, description: A code for the kind of error.}
        text: {type: string, description: What went wrong.}
        validationErrors:
          description: What is wrong with each refused value, by its place in the request.
          type: object
          additionalProperties: {type: array, items: {type: string}}

    85ef14f921059c8d596d8b833b8a149dc14381e2ba3cfb5faaea9e6ec02a0f36.ApiException:
      description: An error of People for a status that has no description of its own.
      type: object
      properties:
        requestError: {$ref: '#/components/schemas/85ef14f921059c8d596d8b833b8a149dc14381e2ba3cfb5faaea9e6ec02a0f36.ApiRequestError'}

    85ef14f921059c8d596d8b833b8a149dc14381e2ba3cfb5faaea9e6ec02a0f36.ApiRequestError:
      description: The inside of People's `requestError` envelope.
      type: object
      properties:
        serviceException: {$ref: '#/components/schemas/85ef14f921059c8d596d8b833b8a149dc14381e2ba3cfb5faaea9e6ec02a0f36.ApiRequestErrorDetails'}

    85ef14f921059c8d596d8b833b8a149dc14381e2ba3cfb5faaea9e6ec02a0f36.ApiRequestErrorDetails:
      description: The code and text of an error.
      type: object
      properties:
        messageId: {type: string, description: A code for the kind of error.}
        text: {type: string, description: What went wrong.}
