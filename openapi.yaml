openapi: 3.1.0
info:
  title: Tower of Hanoi
  version: 4.0.0
  description: 'The shortest Tower of Hanoi solution from any position, as pages or streams.


    Send a puzzle in the query string, or as JSON with POST. Numbers that can pass 2^53 are decimal

    strings in responses; send them as strings too. Every error is an RFC 9457 problem document.

    '
paths:
  /count:
    get:
      operationId: count
      summary: Count the moves
      description: The length of the shortest solution, how long it takes, and what the recursion costs.
      tags:
      - solving
      parameters:
      - name: disks
        in: query
        description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.
          More than 1,000 only for towers, without `include`.'
        schema:
          type: integer
          minimum: 0
          maximum: 10000
      - name: pos
        in: query
        description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
          such as `[[3,2],[1],[]]`.'
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: pegs
        in: query
        description: 'How many pegs, named A, B, C and so on. Default: 3.'
        schema:
          type: integer
          minimum: 3
          maximum: 26
      - name: rules
        in: query
        description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
          round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
        schema:
          type: string
          maxLength: 4000
      - name: from
        in: query
        description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: to
        in: query
        description: 'The peg of a full goal tower. Default: the last peg.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: goal
        in: query
        description: Any goal, written like `pos`.
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: peg_base
        in: query
        description: Whether pegs written as numbers count from 0 or 1. Without it, the first number that
          is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: order
        in: query
        description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
          and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings. Answers
          and links keep the default.'
        schema:
          $ref: '#/components/schemas/Order'
      - name: rate
        in: query
        description: 'Moves a second. Default: 1.'
        schema:
          type: number
          minimum: 1.0e-09
          maximum: 1.0e+18
      - name: include
        in: query
        description: '`per_disk` adds how often each disk moves, and `sizes` the figures of every lower
          tower.'
        explode: false
        schema:
          type: array
          items:
            $ref: '#/components/schemas/CountInclude'
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
        '304':
          description: The `ETag` in `If-None-Match` is still good.
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      operationId: count_from_body
      summary: Count the moves
      description: The length of the shortest solution, how long it takes, and what the recursion costs.
      tags:
      - solving
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CountRequest'
            example:
              disks: 64
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
        '400':
          $ref: '#/components/responses/Problem400'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /solve:
    get:
      operationId: solve
      summary: Solve a puzzle
      description: The summary, the first page of moves, and links to the rest in every format.
      tags:
      - solving
      parameters:
      - name: disks
        in: query
        description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000
      - name: pos
        in: query
        description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
          such as `[[3,2],[1],[]]`.'
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: per_page
        in: query
        description: 'Rows on a page. Default: 100.'
        schema:
          type: integer
          minimum: 1
          maximum: 10000
      - name: pegs
        in: query
        description: 'How many pegs, named A, B, C and so on. Default: 3.'
        schema:
          type: integer
          minimum: 3
          maximum: 26
      - name: rules
        in: query
        description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
          round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
        schema:
          type: string
          maxLength: 4000
      - name: from
        in: query
        description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: to
        in: query
        description: 'The peg of a full goal tower. Default: the last peg.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: goal
        in: query
        description: Any goal, written like `pos`.
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: peg_base
        in: query
        description: Whether pegs written as numbers count from 0 or 1. Without it, the first number that
          is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: order
        in: query
        description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
          and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings. Answers
          and links keep the default.'
        schema:
          $ref: '#/components/schemas/Order'
      - name: include
        in: query
        description: '`plan` adds the pieces of a three-peg solution.'
        explode: false
        schema:
          type: array
          items:
            $ref: '#/components/schemas/SolveInclude'
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Summary'
        '304':
          description: The `ETag` in `If-None-Match` is still good.
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      operationId: solve_from_body
      summary: Solve a puzzle
      description: The summary, the first page of moves, and links to the rest in every format.
      tags:
      - solving
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SolveRequest'
            example:
              disks: 3
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Summary'
        '400':
          $ref: '#/components/responses/Problem400'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /moves:
    get:
      operationId: moves
      summary: List the moves
      description: Any page of the solution, or a stream from any move. Every page costs what the first
        does. A stream has no size limit, so give large puzzles a `limit`. Over HTTP, `csv` and `txt`
        need one past 2^26 moves. A handout or an animation has a frame for each of up to 256 moves, of
        up to 32 disks.
      tags:
      - solving
      parameters:
      - name: disks
        in: query
        description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000
      - name: pos
        in: query
        description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
          such as `[[3,2],[1],[]]`.'
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: page
        in: query
        description: The page, from 1. On a stream, it means that one page.
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
      - name: per_page
        in: query
        description: 'Rows on a page. Default: 100. On a stream, it means one page.'
        schema:
          type: integer
          minimum: 1
          maximum: 10000
      - name: format
        in: query
        description: 'Default: what `Accept` asks for, or else `json`. `ndjson`, `csv` and `txt` are streams.
          `svg` is a handout and `gif` an animation, which `Accept` never chooses.'
        schema:
          $ref: '#/components/schemas/MovesFormat'
      - name: pegs
        in: query
        description: 'How many pegs, named A, B, C and so on. Default: 3.'
        schema:
          type: integer
          minimum: 3
          maximum: 26
      - name: rules
        in: query
        description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
          round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
        schema:
          type: string
          maxLength: 4000
      - name: from
        in: query
        description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: to
        in: query
        description: 'The peg of a full goal tower. Default: the last peg.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: goal
        in: query
        description: Any goal, written like `pos`.
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: peg_base
        in: query
        description: Whether pegs written as numbers count from 0 or 1. Without it, the first number that
          is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: order
        in: query
        description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
          and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings. Answers
          and links keep the default.'
        schema:
          $ref: '#/components/schemas/Order'
      - name: start
        in: query
        description: The number of the first row, from 1, in place of `page`.
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
      - name: limit
        in: query
        description: 'The most rows in a stream. Default: all.'
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
      - name: notation
        in: query
        description: 'How `txt` writes a move: `sentence`, `arrow`, `pair`, `triple`, or a template such
          as `Move disk {disk} from {from} to {to}`, whose slots are those and `{move}`. Default: `sentence`.'
        schema:
          type: string
          maxLength: 200
      - name: peg_names
        in: query
        description: A name for each peg, in order, such as `left,middle,right`.
        schema:
          type: string
      - name: disk_names
        in: query
        description: 'A name for each disk, smallest first: `a,b,c`, or `2,1,0` to count down.'
        schema:
          type: string
      - name: disk_base
        in: query
        description: 'The number of the smallest disk in moves. Default: 1.'
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: include
        in: query
        description: '`pos` adds the position after each move, and `why` its reason. For `json`, `ndjson`
          and `csv`.'
        explode: false
        schema:
          type: array
          items:
            $ref: '#/components/schemas/MovesInclude'
      responses:
        '200':
          description: JSON, or a stream. Each line of NDJSON is a `Move`.
          headers:
            Link:
              description: 'On a page: the links, or only `next` where all would pass 3 KB.'
              schema:
                type: string
            X-Total-Count:
              description: 'On a stream: how many rows it holds, unless it is cut.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MovePage'
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/Stream'
            text/csv:
              schema:
                $ref: '#/components/schemas/Stream'
            text/plain:
              schema:
                $ref: '#/components/schemas/Stream'
            image/svg+xml:
              schema:
                $ref: '#/components/schemas/Picture'
            image/gif:
              schema:
                $ref: '#/components/schemas/Picture'
        '304':
          description: The `ETag` in `If-None-Match` is still good.
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      operationId: moves_from_body
      summary: List the moves
      description: Any page of the solution, or a stream from any move. Every page costs what the first
        does. A stream has no size limit, so give large puzzles a `limit`. Over HTTP, `csv` and `txt`
        need one past 2^26 moves. A handout or an animation has a frame for each of up to 256 moves, of
        up to 32 disks.
      tags:
      - solving
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MovesRequest'
            example:
              disks: 3
      responses:
        '200':
          description: JSON, or a stream. Each line of NDJSON is a `Move`.
          headers:
            Link:
              description: 'On a page: the links, or only `next` where all would pass 3 KB.'
              schema:
                type: string
            X-Total-Count:
              description: 'On a stream: how many rows it holds, unless it is cut.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MovePage'
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/Stream'
            text/csv:
              schema:
                $ref: '#/components/schemas/Stream'
            text/plain:
              schema:
                $ref: '#/components/schemas/Stream'
            image/svg+xml:
              schema:
                $ref: '#/components/schemas/Picture'
            image/gif:
              schema:
                $ref: '#/components/schemas/Picture'
        '400':
          $ref: '#/components/responses/Problem400'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /position:
    get:
      operationId: position
      summary: Find the position after a move
      description: Where the disks stand after any number of moves, with the moves on either side. Or
        a picture of them, for up to 32 disks.
      tags:
      - positions
      parameters:
      - name: disks
        in: query
        description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000
      - name: pos
        in: query
        description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
          such as `[[3,2],[1],[]]`.'
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: after
        in: query
        description: How many moves have been made. Only a picture may leave it out, and then shows the
          start.
        required: false
        example: '4'
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 0
            maximum: 9007199254740992
      - name: format
        in: query
        description: 'Default: `json`. `svg` and `png` draw the position, and `Accept` never chooses them.'
        schema:
          $ref: '#/components/schemas/PositionFormat'
      - name: pegs
        in: query
        description: 'How many pegs, named A, B, C and so on. Default: 3.'
        schema:
          type: integer
          minimum: 3
          maximum: 26
      - name: rules
        in: query
        description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
          round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
        schema:
          type: string
          maxLength: 4000
      - name: from
        in: query
        description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: to
        in: query
        description: 'The peg of a full goal tower. Default: the last peg.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: goal
        in: query
        description: Any goal, written like `pos`.
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: peg_base
        in: query
        description: Whether pegs written as numbers count from 0 or 1. Without it, the first number that
          is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: order
        in: query
        description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
          and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings. Answers
          and links keep the default.'
        schema:
          $ref: '#/components/schemas/Order'
      - name: peg_names
        in: query
        description: A name for each peg, in order, such as `left,middle,right`.
        schema:
          type: string
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Position'
            image/svg+xml:
              schema:
                $ref: '#/components/schemas/Picture'
            image/png:
              schema:
                $ref: '#/components/schemas/Picture'
        '304':
          description: The `ETag` in `If-None-Match` is still good.
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      operationId: position_from_body
      summary: Find the position after a move
      description: Where the disks stand after any number of moves, with the moves on either side. Or
        a picture of them, for up to 32 disks.
      tags:
      - positions
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PositionRequest'
            example:
              disks: 3
              after: '4'
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Position'
            image/svg+xml:
              schema:
                $ref: '#/components/schemas/Picture'
            image/png:
              schema:
                $ref: '#/components/schemas/Picture'
        '400':
          $ref: '#/components/responses/Problem400'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /locate:
    get:
      operationId: locate
      summary: Find a position in the solution
      description: After how many moves the solution reaches a position, if it ever does.
      tags:
      - positions
      parameters:
      - name: disks
        in: query
        description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000
      - name: pos
        in: query
        description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
          such as `[[3,2],[1],[]]`.'
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: at
        in: query
        description: The position to find, written like `pos`.
        required: true
        example: BBC
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: pegs
        in: query
        description: 'How many pegs, named A, B, C and so on. Default: 3.'
        schema:
          type: integer
          minimum: 3
          maximum: 26
      - name: rules
        in: query
        description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
          round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
        schema:
          type: string
          maxLength: 4000
      - name: from
        in: query
        description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: to
        in: query
        description: 'The peg of a full goal tower. Default: the last peg.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: goal
        in: query
        description: Any goal, written like `pos`.
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: peg_base
        in: query
        description: Whether pegs written as numbers count from 0 or 1. Without it, the first number that
          is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: order
        in: query
        description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
          and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings. Answers
          and links keep the default.'
        schema:
          $ref: '#/components/schemas/Order'
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Location'
        '304':
          description: The `ETag` in `If-None-Match` is still good.
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      operationId: locate_from_body
      summary: Find a position in the solution
      description: After how many moves the solution reaches a position, if it ever does.
      tags:
      - positions
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LocateRequest'
            example:
              disks: 3
              at: BBC
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Location'
        '400':
          $ref: '#/components/responses/Problem400'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /hint:
    get:
      operationId: hint
      summary: Get a hint
      description: The best next move, and every legal move with the position and the distance that it
        leaves.
      tags:
      - positions
      parameters:
      - name: disks
        in: query
        description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000
      - name: pos
        in: query
        description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
          such as `[[3,2],[1],[]]`.'
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: pegs
        in: query
        description: 'How many pegs, named A, B, C and so on. Default: 3.'
        schema:
          type: integer
          minimum: 3
          maximum: 26
      - name: rules
        in: query
        description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
          round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
        schema:
          type: string
          maxLength: 4000
      - name: from
        in: query
        description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: to
        in: query
        description: 'The peg of a full goal tower. Default: the last peg.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: goal
        in: query
        description: Any goal, written like `pos`.
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: peg_base
        in: query
        description: Whether pegs written as numbers count from 0 or 1. Without it, the first number that
          is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: order
        in: query
        description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
          and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings. Answers
          and links keep the default.'
        schema:
          $ref: '#/components/schemas/Order'
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
        '304':
          description: The `ETag` in `If-None-Match` is still good.
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      operationId: hint_from_body
      summary: Get a hint
      description: The best next move, and every legal move with the position and the distance that it
        leaves.
      tags:
      - positions
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HintRequest'
            example:
              disks: 3
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
        '400':
          $ref: '#/components/responses/Problem400'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /step:
    get:
      operationId: step
      summary: Play one move
      description: Reads one move from `action`, plays it if it is legal, and describes the position.
        A bad action is a result, not an error. To play on, send the result's `pos` with the next action.
      tags:
      - positions
      parameters:
      - name: disks
        in: query
        description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000
      - name: pos
        in: query
        description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
          such as `[[3,2],[1],[]]`.'
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: action
        in: query
        description: 'One move in any notation: text, a pair, a triple, a move object, or a model''s whole
          reply, such as `I choose [A C]`. Without it, the start is described.'
        schema:
          type: string
      - name: pegs
        in: query
        description: 'How many pegs, named A, B, C and so on. Default: 3.'
        schema:
          type: integer
          minimum: 3
          maximum: 26
      - name: rules
        in: query
        description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
          round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
        schema:
          type: string
          maxLength: 4000
      - name: from
        in: query
        description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: to
        in: query
        description: 'The peg of a full goal tower. Default: the last peg.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: goal
        in: query
        description: Any goal, written like `pos`.
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: peg_base
        in: query
        description: Whether pegs written as numbers count from 0 or 1. Without it, the first number that
          is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: order
        in: query
        description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
          and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings. Answers
          and links keep the default.'
        schema:
          $ref: '#/components/schemas/Order'
      - name: notation
        in: query
        description: A notation of `/moves`, in which an action is read first. It may name the pegs too.
        schema:
          type: string
          maxLength: 200
      - name: peg_names
        in: query
        description: A name for each peg, in order, such as `left,middle,right`.
        schema:
          type: string
      - name: disk_names
        in: query
        description: 'A name for each disk, smallest first: `a,b,c`, or `2,1,0` to count down.'
        schema:
          type: string
      - name: disk_base
        in: query
        description: 'The number of the smallest disk in moves. Default: 1.'
        schema:
          type: integer
          minimum: 0
          maximum: 1
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StepResult'
        '304':
          description: The `ETag` in `If-None-Match` is still good.
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      operationId: step_from_body
      summary: Play one move
      description: Reads one move from `action`, plays it if it is legal, and describes the position.
        A bad action is a result, not an error. To play on, send the result's `pos` with the next action.
      tags:
      - positions
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StepRequest'
            example:
              disks: 3
              action: A C
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StepResult'
        '400':
          $ref: '#/components/responses/Problem400'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /puzzles:
    get:
      operationId: puzzles
      summary: Make random puzzles
      description: They are drawn evenly wherever they can be listed, and may repeat unless they are `distinct`.
        A larger `size` begins with the same ones. A row with an answer added is a row for /grade.
      tags:
      - positions
      parameters:
      - name: disks
        in: query
        description: 'How many disks, or a range such as `1-10`. Default: the length of `pos` or `goal`.'
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+(-[0-9]+)?$
            maxLength: 2001
          - type: integer
            minimum: 0
            maximum: 1000
      - name: size
        in: query
        description: 'Puzzles for each number of disks. `json` holds 1,000 in all. Default: 10.'
        schema:
          type: integer
          minimum: 1
          maximum: 100000
      - name: seed
        in: query
        description: 'The same seed gives the same puzzles in every release. Default: a new one.'
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 0
            maximum: 9007199254740992
      - name: pos
        in: query
        description: One start for all, in place of `from`, such as `CBBAA`.
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: format
        in: query
        description: 'Default: what `Accept` asks for, or else `json`. All but `json` are streams.'
        schema:
          $ref: '#/components/schemas/PuzzlesFormat'
      - name: pegs
        in: query
        description: 'How many pegs, up to 8. Default: 3.'
        schema:
          type: integer
          minimum: 3
          maximum: 26
      - name: rules
        in: query
        description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
          round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
        schema:
          type: string
          maxLength: 4000
      - name: goals
        in: query
        description: Whether goals are towers (the default) or any positions.
        schema:
          $ref: '#/components/schemas/Goals'
      - name: distance
        in: query
        description: The length of each shortest solution, or a range such as `5-20`.
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+(-[0-9]+)?$
            maxLength: 2001
          - type: integer
            minimum: 0
            maximum: 9007199254740992
      - name: distinct
        in: query
        description: Give no puzzle twice, and none that is already solved.
        schema:
          type: boolean
      - name: split
        in: query
        description: About a tenth of all puzzles are `test`, whatever the seed.
        schema:
          $ref: '#/components/schemas/Split'
      - name: from
        in: query
        description: 'The peg of one starting tower for all. Default: random starts.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: to
        in: query
        description: 'The peg of the goal tower. Default: the last peg.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: goal
        in: query
        description: One goal for all, in place of `to`, such as `CBBAA`.
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: peg_base
        in: query
        description: Whether pegs written as numbers count from 0 or 1. Without it, the first number that
          is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: notation
        in: query
        description: 'How the task wants each move: `sentence`, `arrow`, `pair`, `triple`, or a template
          such as `Move disk {disk} from {from} to {to}`, whose slots are those and `{move}`. `list` is
          one JSON list of triples. Default: `Move disk {disk} from {from} to {to}`.'
        schema:
          type: string
          maxLength: 200
      - name: peg_names
        in: query
        description: A name for each peg, in order, such as `left,middle,right`.
        schema:
          type: string
      - name: disk_names
        in: query
        description: 'A name for each disk, smallest first: `a,b,c`, or `2,1,0` to count down.'
        schema:
          type: string
      - name: include
        in: query
        description: '`prompt` adds the task in English, and `solution` a shortest answer to it.'
        explode: false
        schema:
          type: array
          items:
            $ref: '#/components/schemas/PuzzlesInclude'
      responses:
        '200':
          description: JSON, or a stream. Each line of NDJSON is a `RandomPuzzle`.
          headers:
            Link:
              description: 'On a page: the links, or only `next` where all would pass 3 KB.'
              schema:
                type: string
            X-Total-Count:
              description: 'On a stream: how many rows it holds, unless it is cut.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PuzzleSet'
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/Stream'
            text/csv:
              schema:
                $ref: '#/components/schemas/Stream'
        '304':
          description: The `ETag` in `If-None-Match` is still good.
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      operationId: puzzles_from_body
      summary: Make random puzzles
      description: They are drawn evenly wherever they can be listed, and may repeat unless they are `distinct`.
        A larger `size` begins with the same ones. A row with an answer added is a row for /grade.
      tags:
      - positions
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PuzzlesRequest'
            example:
              disks: 5
      responses:
        '200':
          description: JSON, or a stream. Each line of NDJSON is a `RandomPuzzle`.
          headers:
            Link:
              description: 'On a page: the links, or only `next` where all would pass 3 KB.'
              schema:
                type: string
            X-Total-Count:
              description: 'On a stream: how many rows it holds, unless it is cut.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PuzzleSet'
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/Stream'
            text/csv:
              schema:
                $ref: '#/components/schemas/Stream'
        '400':
          $ref: '#/components/responses/Problem400'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /calls:
    get:
      operationId: calls
      summary: List the recursion's calls
      description: The calls of `hanoi(n, source, target, spare)` in the order made, for a three-peg tower.
      tags:
      - recursion
      parameters:
      - name: disks
        in: query
        description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000
      - name: pos
        in: query
        description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
          such as `[[3,2],[1],[]]`.'
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: page
        in: query
        description: The page, from 1. On a stream, it means that one page.
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
      - name: per_page
        in: query
        description: 'Rows on a page. Default: 100. On a stream, it means one page.'
        schema:
          type: integer
          minimum: 1
          maximum: 10000
      - name: format
        in: query
        description: 'Default: what `Accept` asks for, or else `json`. All but `json` are streams.'
        schema:
          $ref: '#/components/schemas/CallsFormat'
      - name: pegs
        in: query
        description: 'How many pegs, named A, B, C and so on. Default: 3.'
        schema:
          type: integer
          minimum: 3
          maximum: 26
      - name: rules
        in: query
        description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
          round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
        schema:
          type: string
          maxLength: 4000
      - name: from
        in: query
        description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: to
        in: query
        description: 'The peg of a full goal tower. Default: the last peg.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: goal
        in: query
        description: Any goal, written like `pos`.
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: peg_base
        in: query
        description: Whether pegs written as numbers count from 0 or 1. Without it, the first number that
          is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: order
        in: query
        description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
          and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings. Answers
          and links keep the default.'
        schema:
          $ref: '#/components/schemas/Order'
      - name: start
        in: query
        description: The number of the first row, from 1, in place of `page`.
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
      - name: limit
        in: query
        description: 'The most rows in a stream. Default: all.'
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
      - name: move
        in: query
        description: Begin where this move is made, in place of `start`.
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
      responses:
        '200':
          description: JSON, or a stream. Each line of NDJSON is a `Call`.
          headers:
            Link:
              description: 'On a page: the links, or only `next` where all would pass 3 KB.'
              schema:
                type: string
            X-Total-Count:
              description: 'On a stream: how many rows it holds, unless it is cut.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CallPage'
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/Stream'
        '304':
          description: The `ETag` in `If-None-Match` is still good.
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      operationId: calls_from_body
      summary: List the recursion's calls
      description: The calls of `hanoi(n, source, target, spare)` in the order made, for a three-peg tower.
      tags:
      - recursion
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CallsRequest'
            example:
              disks: 3
      responses:
        '200':
          description: JSON, or a stream. Each line of NDJSON is a `Call`.
          headers:
            Link:
              description: 'On a page: the links, or only `next` where all would pass 3 KB.'
              schema:
                type: string
            X-Total-Count:
              description: 'On a stream: how many rows it holds, unless it is cut.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CallPage'
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/Stream'
        '400':
          $ref: '#/components/responses/Problem400'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /trace:
    get:
      operationId: trace
      summary: Step through the recursion
      description: 'A call with disks takes five steps: `enter`, `clear`, `move`, `rebuild` and `return`,
        with its inner calls after `clear` and `rebuild`. A call without disks takes one, `base`.'
      tags:
      - recursion
      parameters:
      - name: disks
        in: query
        description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000
      - name: pos
        in: query
        description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
          such as `[[3,2],[1],[]]`.'
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: page
        in: query
        description: The page, from 1. On a stream, it means that one page.
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
      - name: per_page
        in: query
        description: 'Rows on a page. Default: 100. On a stream, it means one page.'
        schema:
          type: integer
          minimum: 1
          maximum: 10000
      - name: format
        in: query
        description: 'Default: what `Accept` asks for, or else `json`. All but `json` are streams.'
        schema:
          $ref: '#/components/schemas/TraceFormat'
      - name: pegs
        in: query
        description: 'How many pegs, named A, B, C and so on. Default: 3.'
        schema:
          type: integer
          minimum: 3
          maximum: 26
      - name: rules
        in: query
        description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
          round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
        schema:
          type: string
          maxLength: 4000
      - name: from
        in: query
        description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: to
        in: query
        description: 'The peg of a full goal tower. Default: the last peg.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: goal
        in: query
        description: Any goal, written like `pos`.
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: peg_base
        in: query
        description: Whether pegs written as numbers count from 0 or 1. Without it, the first number that
          is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: order
        in: query
        description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
          and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings. Answers
          and links keep the default.'
        schema:
          $ref: '#/components/schemas/Order'
      - name: start
        in: query
        description: The number of the first row, from 1, in place of `page`.
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
      - name: limit
        in: query
        description: 'The most rows in a stream. Default: all.'
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
      - name: move
        in: query
        description: Begin where this move is made, in place of `start`.
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
      - name: include
        in: query
        description: '`stack` adds the open calls, outermost first.'
        explode: false
        schema:
          type: array
          items:
            $ref: '#/components/schemas/TraceInclude'
      responses:
        '200':
          description: JSON, or a stream. Each line of NDJSON is a `Step`.
          headers:
            Link:
              description: 'On a page: the links, or only `next` where all would pass 3 KB.'
              schema:
                type: string
            X-Total-Count:
              description: 'On a stream: how many rows it holds, unless it is cut.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StepPage'
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/Stream'
        '304':
          description: The `ETag` in `If-None-Match` is still good.
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      operationId: trace_from_body
      summary: Step through the recursion
      description: 'A call with disks takes five steps: `enter`, `clear`, `move`, `rebuild` and `return`,
        with its inner calls after `clear` and `rebuild`. A call without disks takes one, `base`.'
      tags:
      - recursion
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TraceRequest'
            example:
              disks: 3
      responses:
        '200':
          description: JSON, or a stream. Each line of NDJSON is a `Step`.
          headers:
            Link:
              description: 'On a page: the links, or only `next` where all would pass 3 KB.'
              schema:
                type: string
            X-Total-Count:
              description: 'On a stream: how many rows it holds, unless it is cut.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StepPage'
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/Stream'
        '400':
          $ref: '#/components/responses/Problem400'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /verify:
    post:
      operationId: verify
      summary: Grade an answer
      description: 'Reads a list of moves in any common notation, and plays it: at most 64 MiB and 2^21
        moves. A bad answer is a result, not an error. Where the reader cannot be sure, the outcome is
        `unread`.'
      tags:
      - grading
      parameters:
      - name: disks
        in: query
        description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000
      - name: pos
        in: query
        description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
          such as `[[3,2],[1],[]]`.'
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: pegs
        in: query
        description: 'How many pegs, named A, B, C and so on. Default: 3.'
        schema:
          type: integer
          minimum: 3
          maximum: 26
      - name: rules
        in: query
        description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
          round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
        schema:
          type: string
          maxLength: 4000
      - name: from
        in: query
        description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: to
        in: query
        description: 'The goal''s peg, or `any` for any peg but the starting one. Default: the last.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
          - $ref: '#/components/schemas/To'
      - name: goal
        in: query
        description: Any goal, written like `pos`.
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: peg_base
        in: query
        description: Whether pegs written as numbers count from 0 or 1. Without it, the first number that
          is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: order
        in: query
        description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
          and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings. Answers
          and links keep the default.'
        schema:
          $ref: '#/components/schemas/Order'
      - name: notation
        in: query
        description: 'Guess nothing, and let every line that is not blank fit this: `sentence`, `arrow`,
          `pair`, `triple`, or a template such as `Move disk {disk} from {from} to {to}`, whose slots
          are those and `{move}`. `{_}` passes over any text. `list` is one bracketed list, maybe after
          `moves =`.'
        schema:
          type: string
          maxLength: 200
      - name: peg_names
        in: query
        description: A name for each peg, in order, such as `left,middle,right`.
        schema:
          type: string
      - name: disk_names
        in: query
        description: 'A name for each disk, smallest first: `a,b,c`, or `2,1,0` to count down.'
        schema:
          type: string
      - name: disk_base
        in: query
        description: 'The number of the smallest disk in moves. Default: 0 if the answer names disk 0
          and never the last number, else 1.'
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: lines
        in: query
        description: Only these lines of the text are the answer, such as `5-11` or `5-`.
        schema:
          type: string
          pattern: ^[0-9]+(-[0-9]*)?$
      - name: on_illegal
        in: query
        description: 'With `skip`, an illegal move changes nothing and play goes on. Default: `stop`.'
        schema:
          $ref: '#/components/schemas/OnIllegal'
      - name: on_doubt
        in: query
        description: 'With `guess`, an answer that would be `unread` gets the verdict of its likeliest
          reading. Default: `abstain`.'
        schema:
          $ref: '#/components/schemas/OnDoubt'
      - name: turns
        in: query
        description: 'Of a chat, `last` reads the assistant''s last message. With `all`, each of its messages
          or tool calls is one move, and bad ones are skipped. Default: `last`, but `ambiguous` if that
          fails and `all` gets further.'
        schema:
          $ref: '#/components/schemas/Turns'
      - name: check
        in: query
        description: '`positions` also checks the positions shown after the moves.'
        schema:
          $ref: '#/components/schemas/Check'
      - name: include
        in: query
        description: '`moves` adds the valid moves as they were read, up to 10,000. `diagnosis` names
          the bug behind a failed answer.'
        explode: false
        schema:
          type: array
          items:
            $ref: '#/components/schemas/VerifyInclude'
      requestBody:
        required: true
        description: A JSON object with the puzzle and `moves`. Or put the puzzle in the query, and send
          the answer itself, as the body or a form upload.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VerifyRequest'
            example:
              disks: 3
              moves:
              - A->C
              - A->B
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/AnswerUpload'
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Verdict'
        '400':
          $ref: '#/components/responses/Problem400'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /grade:
    post:
      operationId: grade
      summary: Grade many answers
      description: The rows are NDJSON, a JSON array, or CSV with a header. Each holds a puzzle, the answer,
        and maybe an `id`; the parameters are defaults for every row. Or each of many files, as in a zip,
        is one answer. A row that cannot be graded gets a `problem`, and the others are still graded.
      tags:
      - grading
      parameters:
      - name: disks
        in: query
        description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000
      - name: pos
        in: query
        description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
          such as `[[3,2],[1],[]]`.'
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: format
        in: query
        description: 'Default: what `Accept` asks for, or else `json`. Only `json` has the summary.'
        schema:
          $ref: '#/components/schemas/GradeFormat'
      - name: pegs
        in: query
        description: 'How many pegs, named A, B, C and so on. Default: 3.'
        schema:
          type: integer
          minimum: 3
          maximum: 26
      - name: rules
        in: query
        description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
          round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
        schema:
          type: string
          maxLength: 4000
      - name: from
        in: query
        description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
      - name: to
        in: query
        description: 'The goal''s peg, or `any` for any peg but the starting one. Default: the last.'
        schema:
          anyOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
          - $ref: '#/components/schemas/To'
      - name: goal
        in: query
        description: Any goal, written like `pos`.
        schema:
          type: string
          pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
      - name: peg_base
        in: query
        description: Whether pegs written as numbers count from 0 or 1. Without it, the first number that
          is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: order
        in: query
        description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
          and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings. Answers
          and links keep the default.'
        schema:
          $ref: '#/components/schemas/Order'
      - name: notation
        in: query
        description: 'Guess nothing, and let every line that is not blank fit this: `sentence`, `arrow`,
          `pair`, `triple`, or a template such as `Move disk {disk} from {from} to {to}`, whose slots
          are those and `{move}`. `{_}` passes over any text. `list` is one bracketed list, maybe after
          `moves =`.'
        schema:
          type: string
          maxLength: 200
      - name: peg_names
        in: query
        description: A name for each peg, in order, such as `left,middle,right`.
        schema:
          type: string
      - name: disk_names
        in: query
        description: 'A name for each disk, smallest first: `a,b,c`, or `2,1,0` to count down.'
        schema:
          type: string
      - name: disk_base
        in: query
        description: 'The number of the smallest disk in moves. Default: 0 if the answer names disk 0
          and never the last number, else 1.'
        schema:
          type: integer
          minimum: 0
          maximum: 1
      - name: lines
        in: query
        description: Only these lines of the text are the answer, such as `5-11` or `5-`.
        schema:
          type: string
          pattern: ^[0-9]+(-[0-9]*)?$
      - name: on_illegal
        in: query
        description: 'With `skip`, an illegal move changes nothing and play goes on. Default: `stop`.'
        schema:
          $ref: '#/components/schemas/OnIllegal'
      - name: on_doubt
        in: query
        description: 'With `guess`, an answer that would be `unread` gets the verdict of its likeliest
          reading. Default: `abstain`.'
        schema:
          $ref: '#/components/schemas/OnDoubt'
      - name: turns
        in: query
        description: 'Of a chat, `last` reads the assistant''s last message. With `all`, each of its messages
          or tool calls is one move, and bad ones are skipped. Default: `last`, but `ambiguous` if that
          fails and `all` gets further.'
        schema:
          $ref: '#/components/schemas/Turns'
      - name: check
        in: query
        description: '`positions` also checks the positions shown after the moves.'
        schema:
          $ref: '#/components/schemas/Check'
      - name: include
        in: query
        description: What `/verify` can add; `input`, the row itself; `answer`, the text that was graded;
          and for `csv` `bom`, the byte order mark without which Excel garbles accents.
        explode: false
        schema:
          type: array
          items:
            $ref: '#/components/schemas/GradeInclude'
      - name: files
        in: query
        description: 'Which files of a zip, folder or upload are answers, as patterns such as `output*.txt`,
          in any letter case. One without `/` is matched against a file''s own name. Default: all, unless
          a student has several kinds.'
        schema:
          type: string
          minLength: 1
      - name: answer_field
        in: query
        description: 'The field of a row that holds its answer, or a path such as `output.0.text`. Default:
          `moves`.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
      - name: id_field
        in: query
        description: 'Default: the first of `id`, `custom_id`, `name` and `student`.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
      - name: disks_field
        in: query
        description: 'The field that holds the number of disks. With a path such as `doc.disks`, the rest
          of the puzzle comes from the same object. Default: `disks`.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
      - name: ignore
        in: query
        description: Fields of the rows that are your own and no parameters, such as `goal,to`.
        schema:
          type: string
          minLength: 1
      - name: group_by
        in: query
        description: 'Up to three fields, such as `model,disks`: the summary is split by each in turn.
          `file` is the name of a row''s file, and `student` whose it is.'
        schema:
          type: string
          minLength: 1
      - name: keep
        in: query
        description: Fields to copy into each result, and into the sheet as columns.
        schema:
          type: string
          minLength: 1
      requestBody:
        required: true
        description: The rows or a zip, whatever the content type; or a form with files.
        content:
          application/json:
            schema:
              type: array
              items:
                $ref: '#/components/schemas/Row'
            example:
            - id: right
              disks: 2
              moves: A -> B, A -> C, B -> C
            - id: wrong
              disks: 2
              moves: A -> C, A -> C
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/BatchUpload'
      responses:
        '200':
          description: JSON, or a stream. Each line of NDJSON is a `Result`.
          headers:
            Link:
              description: 'On a page: the links, or only `next` where all would pass 3 KB.'
              schema:
                type: string
            X-Total-Count:
              description: 'On a stream: how many rows it holds, unless it is cut.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Grades'
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/Stream'
            text/csv:
              schema:
                $ref: '#/components/schemas/Stream'
        '400':
          $ref: '#/components/responses/Problem400'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /inspect:
    post:
      operationId: inspect
      summary: See what files hold, before grading them
      description: Takes the files that `/grade` takes, and grades nothing. It says whether they hold
        rows or one answer each, which of the rows' fields could be the answer, the size or the id, and
        what a class's files are called.
      tags:
      - grading
      parameters: []
      requestBody:
        required: true
        description: The rows or a zip, whatever the content type; or a form with files.
        content:
          application/json:
            schema:
              type: array
              items:
                $ref: '#/components/schemas/Row'
            example:
            - id: right
              disks: 2
              moves: A -> B, A -> C, B -> C
            - id: wrong
              disks: 2
              moves: A -> C, A -> C
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/BatchUpload'
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Inspection'
        '400':
          $ref: '#/components/responses/Problem400'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /healthz:
    get:
      operationId: health
      summary: Check that the service is up
      tags:
      - operating
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema:
                type: object
  /metrics:
    get:
      operationId: metrics
      summary: Read the metrics, for Prometheus
      tags:
      - operating
      responses:
        '200':
          description: OK.
          content:
            text/plain:
              schema:
                type: string
components:
  responses:
    Problem400:
      description: The request cannot be read.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem408:
      description: The body arrived too slowly.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem413:
      description: The body is too large.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem414:
      description: The URL is too long.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem415:
      description: The body is compressed.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem422:
      description: A value is wrong, unknown, or in conflict with another.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem503:
      description: The server is full. Ask again after `Retry-After` seconds.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          description: Seconds to wait.
          schema:
            type: integer
  schemas:
    Move:
      type: object
      properties:
        move:
          type: string
          pattern: ^[0-9]+$
          description: The move's number, from 1.
        disk:
          type: integer
          description: The disk that moves. Disk 1 is the smallest.
        from:
          type: string
          pattern: ^[A-Z]$
          description: The peg that it leaves.
        to:
          type: string
          pattern: ^[A-Z]$
          description: The peg that it lands on.
        pos:
          type: string
          pattern: ^[A-Z]*$
          description: 'With `include=pos`, the position after it: the peg of each disk, smallest first.'
        why:
          type: string
          description: With `include=why`, the reason for it.
        phase:
          anyOf:
          - type: integer
          - type: 'null'
          description: 1 clears the way, 2 moves the largest disk, 3 rebuilds. This and the next three
            come with `why`, and are null but for classic three-peg towers.
        rule:
          anyOf:
          - type: string
          - type: 'null'
          description: 'The iterative rule: `smallest` or `only-other`.'
        binary:
          anyOf:
          - type: string
          - type: 'null'
          description: The move's number in binary.
        gray:
          anyOf:
          - type: string
          - type: 'null'
          description: The move's number in Gray code.
      required:
      - move
      - disk
      - from
      - to
      additionalProperties: false
      description: A move of a solution.
    Stream:
      type: string
      description: Text, one row a line. The conditions only say that it is never an object.
      allOf:
      - properties:
          json:
            const: 0
        required:
        - json
      - properties:
          json:
            const: 1
        required:
        - json
      examples:
      - One row a line.
    Picture:
      type: string
      format: binary
      description: Chosen by `format`, never by `Accept`.
      allOf:
      - properties:
          json:
            const: 0
        required:
        - json
      - properties:
          json:
            const: 1
        required:
        - json
    PuzzleArguments:
      type: object
      properties:
        disks:
          description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
          type: integer
          minimum: 0
          maximum: 1000
          examples:
          - 3
        pos:
          description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
            such as `[[3,2],[1],[]]`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        pegs:
          description: 'How many pegs, named A, B, C and so on. Default: 3.'
          type: integer
          minimum: 3
          maximum: 26
        rules:
          description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
            round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
          type: string
          maxLength: 4000
        from:
          description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        to:
          description: 'The peg of a full goal tower. Default: the last peg.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        goal:
          description: Any goal, written like `pos`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        peg_base:
          description: Whether pegs written as numbers count from 0 or 1. Without it, the first number
            that is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
          type: integer
          minimum: 0
          maximum: 1
        order:
          $ref: '#/components/schemas/Order'
          description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
            and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings.
            Answers and links keep the default.'
    Count:
      type: object
      properties:
        puzzle:
          $ref: '#/components/schemas/Puzzle'
        count:
          type: string
          pattern: ^[0-9]+$
          description: The number of moves.
        proven_shortest:
          type: boolean
          description: 'False where the length is only presumed to be the least: the Frame-Stewart way,
            on five or more pegs.'
        time:
          $ref: '#/components/schemas/Time'
        recursion:
          anyOf:
          - $ref: '#/components/schemas/RecursionCost'
          - type: 'null'
        per_disk:
          type: array
          items:
            type: string
            pattern: ^[0-9]+$
          description: How often each disk moves, smallest first.
        sizes:
          type: array
          items:
            $ref: '#/components/schemas/Size'
          description: The same for towers of 1 disk, 2 disks and so on.
      required:
      - puzzle
      - count
      - proven_shortest
      - time
      - recursion
      additionalProperties: false
      description: The length of a solution.
    Puzzle:
      type: object
      properties:
        disks:
          type: integer
        pegs:
          type: integer
        rules:
          type: string
          description: 'Unless they are classic: a name, or the allowed moves.'
        from:
          type: string
          pattern: ^[A-Z]$
          description: The peg of the starting tower, if it is one.
        pos:
          type: string
          pattern: ^[A-Z]*$
          description: 'The start, if it is no tower: the peg of each disk, smallest first.'
        to:
          type: string
          pattern: ^[A-Z]$
          description: The peg of the goal tower, if it is one.
        goal:
          type: string
          pattern: ^[A-Z]*$
          description: The goal, if it is no tower.
      required:
      - disks
      - pegs
      additionalProperties: false
      description: A puzzle in its shortest form.
    Time:
      type: object
      properties:
        rate:
          type: number
          description: Moves a second.
        seconds:
          type: string
          pattern: ^[0-9]+(\.[0-9]+)?$
          description: A plain decimal, cut off after 27 places.
        text:
          type: string
          description: The time for people.
      required:
      - rate
      - seconds
      - text
      additionalProperties: false
      description: How long the moves take.
    RecursionCost:
      type: object
      properties:
        calls:
          type: string
          pattern: ^[0-9]+$
          description: Calls, with the base case n = 0.
        calls_base_one:
          type: string
          pattern: ^[0-9]+$
          description: Calls, with the base case n = 1. Each makes one move.
        depth:
          type: integer
          description: The most calls open at once.
        steps:
          type: string
          pattern: ^[0-9]+$
          description: Steps in /trace.
      required:
      - calls
      - calls_base_one
      - depth
      - steps
      additionalProperties: false
      description: What the textbook recursion takes to move a tower on three pegs, under the classic
        rules.
    Size:
      type: object
      properties:
        disks:
          type: integer
        count:
          type: string
          pattern: ^[0-9]+$
        time:
          $ref: '#/components/schemas/Time'
        recursion:
          anyOf:
          - $ref: '#/components/schemas/RecursionCost'
          - type: 'null'
      required:
      - disks
      - count
      - time
      - recursion
      additionalProperties: false
    Summary:
      type: object
      properties:
        puzzle:
          $ref: '#/components/schemas/Puzzle'
        count:
          type: string
          pattern: ^[0-9]+$
          description: The number of rows on all pages.
        page:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: This page, or null where the request gave `start`.
        per_page:
          type: integer
          description: The most rows on a page.
        pages:
          type: string
          pattern: ^[0-9]+$
          description: The number of pages.
        links:
          $ref: '#/components/schemas/SummaryLinks'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
        proven_shortest:
          type: boolean
          description: False where the length is only presumed to be the least.
        plan:
          type: array
          items:
            $ref: '#/components/schemas/Piece'
          description: With `include=plan`, the pieces of the solution.
      required:
      - puzzle
      - count
      - page
      - per_page
      - pages
      - links
      - moves
      - proven_shortest
      additionalProperties: false
      description: The first page of a solution.
    SummaryLinks:
      type: object
      properties:
        next:
          anyOf:
          - type: string
          - type: 'null'
          description: The second page.
        last:
          anyOf:
          - type: string
          - type: 'null'
          description: The last page.
        ndjson:
          type: string
          description: All moves, as a stream.
        csv:
          anyOf:
          - type: string
          - type: 'null'
          description: All moves as a download, or null past 2^26 moves.
        txt:
          anyOf:
          - type: string
          - type: 'null'
          description: The same as text.
      required:
      - next
      - last
      - ndjson
      - csv
      - txt
      additionalProperties: false
      description: GET links, relative to the host.
    Piece:
      type: object
      properties:
        start:
          type: string
          pattern: ^[0-9]+$
          description: The number of its first move.
        length:
          type: string
          pattern: ^[0-9]+$
          description: How many moves it takes.
        smallest:
          type: integer
          description: The smallest disk that moves.
        largest:
          type: integer
          description: The largest disk that moves.
        from:
          type: string
          pattern: ^[A-Z]$
        to:
          type: string
          pattern: ^[A-Z]$
        text:
          type: string
          description: The piece in words.
      required:
      - start
      - length
      - smallest
      - largest
      - from
      - to
      - text
      additionalProperties: false
      description: A piece of a solution, in which some disks go from one peg to another.
    MovePage:
      type: object
      properties:
        puzzle:
          $ref: '#/components/schemas/Puzzle'
        count:
          type: string
          pattern: ^[0-9]+$
          description: The number of rows on all pages.
        page:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: This page, or null where the request gave `start`.
        per_page:
          type: integer
          description: The most rows on a page.
        pages:
          type: string
          pattern: ^[0-9]+$
          description: The number of pages.
        links:
          $ref: '#/components/schemas/PageLinks'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
      required:
      - puzzle
      - count
      - page
      - per_page
      - pages
      - links
      - moves
      additionalProperties: false
    PageLinks:
      type: object
      properties:
        first:
          type: string
        prev:
          anyOf:
          - type: string
          - type: 'null'
        next:
          anyOf:
          - type: string
          - type: 'null'
        last:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - first
      - prev
      - next
      - last
      additionalProperties: false
      description: GET links to other pages, relative to the host.
    Position:
      type: object
      properties:
        puzzle:
          $ref: '#/components/schemas/Puzzle'
        after:
          type: string
          pattern: ^[0-9]+$
          description: How many moves have been made.
        pos:
          type: string
          pattern: ^[A-Z]*$
          description: The peg of each disk, smallest first.
        stacks:
          type: object
          additionalProperties:
            type: array
            items:
              type: integer
          description: The disks on every peg, bottom first.
        last:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: The move just made.
        next:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: The move to make.
        remaining:
          type: string
          pattern: ^[0-9]+$
          description: How many moves are left.
      required:
      - puzzle
      - after
      - pos
      - stacks
      - last
      - next
      - remaining
      additionalProperties: false
      description: A position on the way.
    Location:
      type: object
      properties:
        puzzle:
          $ref: '#/components/schemas/Puzzle'
        on_path:
          type: boolean
          description: Whether the solution passes through the position.
        after:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: After how many moves it does.
      required:
      - puzzle
      - on_path
      - after
      additionalProperties: false
      description: Where a position lies in a solution.
    Hint:
      type: object
      properties:
        puzzle:
          $ref: '#/components/schemas/Puzzle'
        count:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: The distance to the goal, unless that takes a search out of reach.
        best:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: The first move of the solution, if there is one.
        options:
          type: array
          items:
            $ref: '#/components/schemas/Option'
          description: Every legal move.
      required:
      - puzzle
      - count
      - best
      - options
      additionalProperties: false
      description: What to do next.
    Option:
      type: object
      properties:
        disk:
          type: integer
        from:
          type: string
          pattern: ^[A-Z]$
        to:
          type: string
          pattern: ^[A-Z]$
        pos:
          type: string
          pattern: ^[A-Z]*$
          description: 'The position that the move leaves: the peg of each disk, smallest first.'
        count:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: The distance from there to the goal, unless that takes a search out of reach.
        best:
          type: boolean
          description: Whether the move is known to bring the goal closer.
      required:
      - disk
      - from
      - to
      - pos
      - count
      - best
      additionalProperties: false
      description: A legal move.
    StepResult:
      type: object
      properties:
        puzzle:
          $ref: '#/components/schemas/Puzzle'
        legal:
          type: boolean
          description: False for a bad action, which changes nothing.
        played:
          anyOf:
          - $ref: '#/components/schemas/DiskMove'
          - type: 'null'
          description: The move that was made.
        error:
          anyOf:
          - $ref: '#/components/schemas/BadAction'
          - type: 'null'
        pos:
          type: string
          pattern: ^[A-Z]*$
          description: 'The position, to send with the next action: the peg of each disk, smallest first.'
        stacks:
          type: object
          additionalProperties:
            type: array
            items:
              type: integer
          description: The disks on every peg, bottom first.
        text:
          type: string
          description: The same as text, with a line for each peg, in the names that are given.
        remaining:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: The distance from `pos` to the goal, unless that takes a search out of reach.
        solved:
          type: boolean
          description: Whether `pos` is the goal.
        legal_moves:
          type: array
          items:
            $ref: '#/components/schemas/DiskMove'
          description: Every legal move from `pos`.
      required:
      - puzzle
      - legal
      - played
      - error
      - pos
      - stacks
      - text
      - remaining
      - solved
      - legal_moves
      additionalProperties: false
      description: What an action did, and where the disks stand.
    DiskMove:
      type: object
      properties:
        disk:
          type: integer
        from:
          type: string
          pattern: ^[A-Z]$
        to:
          type: string
          pattern: ^[A-Z]$
      required:
      - disk
      - from
      - to
      additionalProperties: false
      description: A move that has no number. Disk 1 is the smallest.
    BadAction:
      type: object
      properties:
        reason:
          type: string
          enum:
          - no-moves
          - unreadable
          - ambiguous
          - unknown-peg
          - unknown-disk
          - same-peg
          - forbidden-move
          - empty-peg
          - not-on-top
          - larger-on-smaller
          description: The rule that it breaks, or why it was not read.
        detail:
          type: string
          description: The same, for people.
      required:
      - reason
      - detail
      additionalProperties: false
      description: What is wrong with an action.
    PuzzleSet:
      type: object
      properties:
        seed:
          type: string
          pattern: ^[0-9]+$
          description: The seed that makes these puzzles again.
        puzzles:
          type: array
          items:
            $ref: '#/components/schemas/RandomPuzzle'
      required:
      - seed
      - puzzles
      additionalProperties: false
      description: Random puzzles.
    RandomPuzzle:
      type: object
      properties:
        id:
          type: string
          description: The disks, the seed and the row's number, as in `d7-s1-n20`.
        disks:
          type: integer
        pegs:
          type: integer
        rules:
          type: string
          description: A name, or the allowed moves.
        pos:
          type: string
          pattern: ^[A-Z]*$
          description: 'The start: the peg of each disk, smallest first.'
        goal:
          type: string
          pattern: ^[A-Z]*$
        count:
          type: string
          pattern: ^[0-9]+$
          description: The number of moves in its solution.
        notation:
          type: string
          description: This and the next three repeat the parameters that the task follows.
        peg_names:
          type: string
        peg_base:
          type: integer
        disk_names:
          type: string
        prompt:
          type: string
          description: With `include=prompt`, the task in English.
        solution:
          type: string
          description: With `include=solution`, a shortest answer.
      required:
      - id
      - disks
      - pegs
      - rules
      - pos
      - goal
      - count
      additionalProperties: false
      description: A puzzle, and the task if it is asked for.
    CallPage:
      type: object
      properties:
        puzzle:
          $ref: '#/components/schemas/Puzzle'
        count:
          type: string
          pattern: ^[0-9]+$
          description: The number of rows on all pages.
        page:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: This page, or null where the request gave `start`.
        per_page:
          type: integer
          description: The most rows on a page.
        pages:
          type: string
          pattern: ^[0-9]+$
          description: The number of pages.
        links:
          $ref: '#/components/schemas/PageLinks'
        calls:
          type: array
          items:
            $ref: '#/components/schemas/Call'
      required:
      - puzzle
      - count
      - page
      - per_page
      - pages
      - links
      - calls
      additionalProperties: false
    Call:
      type: object
      properties:
        call:
          type: string
          pattern: ^[0-9]+$
          description: The call's number, from 1.
        n:
          type: integer
          description: How many disks it moves.
        source:
          type: string
          pattern: ^[A-Z]$
          description: The peg that they leave.
        target:
          type: string
          pattern: ^[A-Z]$
          description: The peg that they reach.
        spare:
          type: string
          pattern: ^[A-Z]$
          description: The third peg.
        depth:
          type: integer
          description: How many calls are open, this one included.
        move:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: The number of the move that it makes, or null where n is 0.
      required:
      - call
      - n
      - source
      - target
      - spare
      - depth
      - move
      additionalProperties: false
      description: A call of the recursion.
    StepPage:
      type: object
      properties:
        puzzle:
          $ref: '#/components/schemas/Puzzle'
        count:
          type: string
          pattern: ^[0-9]+$
          description: The number of rows on all pages.
        page:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: This page, or null where the request gave `start`.
        per_page:
          type: integer
          description: The most rows on a page.
        pages:
          type: string
          pattern: ^[0-9]+$
          description: The number of pages.
        links:
          $ref: '#/components/schemas/PageLinks'
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
      required:
      - puzzle
      - count
      - page
      - per_page
      - pages
      - links
      - steps
      additionalProperties: false
    Step:
      type: object
      properties:
        call:
          type: string
          pattern: ^[0-9]+$
          description: The call's number, from 1.
        n:
          type: integer
          description: How many disks it moves.
        source:
          type: string
          pattern: ^[A-Z]$
          description: The peg that they leave.
        target:
          type: string
          pattern: ^[A-Z]$
          description: The peg that they reach.
        spare:
          type: string
          pattern: ^[A-Z]$
          description: The third peg.
        depth:
          type: integer
          description: How many calls are open, this one included.
        step:
          type: string
          pattern: ^[0-9]+$
          description: The step's number, from 1.
        event:
          type: string
          enum:
          - enter
          - clear
          - move
          - rebuild
          - return
          - base
          description: What the call does.
        moves_made:
          type: string
          pattern: ^[0-9]+$
          description: How many moves have been made after this step.
        stack:
          type: array
          items:
            $ref: '#/components/schemas/Call'
          description: With `include=stack`, the open calls, outermost first.
      required:
      - call
      - n
      - source
      - target
      - spare
      - depth
      - step
      - event
      - moves_made
      additionalProperties: false
      description: A step of a call.
    Verdict:
      type: object
      properties:
        puzzle:
          $ref: '#/components/schemas/Puzzle'
        outcome:
          type: string
          enum:
          - optimal
          - solved
          - unfinished
          - illegal
          - unread
          description: The verdict in a word. `unread` says nothing of the author's reasoning.
        score:
          anyOf:
          - type: number
          - type: 'null'
          description: '`shortest` / `length` if solved, else 0. Null if solved and `shortest` is unknown.'
        progress:
          anyOf:
          - type: number
          - type: 'null'
          description: 1 - `remaining` / `shortest`, at least 0, where known. 0 if `unread`.
        valid:
          type: boolean
          description: Whether there is a move list, and every move in it is legal.
        solved:
          type: boolean
          description: Whether it reaches the goal, with no illegal move unless skipped.
        optimal:
          anyOf:
          - type: boolean
          - type: 'null'
          description: Whether it is solved, and no solution is shorter. Null if that is unknown.
        length:
          type: integer
          description: How many moves were read, broken ones included.
        valid_moves:
          type: integer
          description: How many come before the first bad one. With `on_illegal=skip`, how many are legal.
        illegal_moves:
          type: integer
          description: With `on_illegal=skip`, how many were skipped.
        error:
          anyOf:
          - $ref: '#/components/schemas/Mistake'
          - type: 'null'
        pos:
          type: string
          pattern: ^[A-Z]*$
          description: 'The position after the valid moves: the peg of each disk, smallest first.'
        shortest:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: The length of the shortest solution.
        remaining:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: The distance from `pos` to the goal.
        wasted:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: '`valid_moves` + `remaining` - `shortest`, where those are known.'
        first_detour:
          anyOf:
          - type: integer
          - type: 'null'
          description: The first legal move known not to bring the goal closer.
        read_as:
          $ref: '#/components/schemas/ReadAs'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
          description: With `include=moves`, the first 10,000 valid moves.
        diagnosis:
          anyOf:
          - $ref: '#/components/schemas/Diagnosis'
          - type: 'null'
          description: With `include=diagnosis`. Null if no known bug fits.
      required:
      - puzzle
      - outcome
      - score
      - progress
      - valid
      - solved
      - optimal
      - length
      - valid_moves
      - error
      - pos
      - shortest
      - remaining
      - wasted
      - first_detour
      - read_as
      additionalProperties: false
      description: What an answer achieves. A distance is null where it takes a search that is out of
        reach.
    Mistake:
      type: object
      properties:
        move:
          anyOf:
          - type: integer
          - type: 'null'
          description: The number of the first bad move. Null if none was read.
        line:
          anyOf:
          - type: integer
          - type: 'null'
          description: Its line in the text, from 1. Null for a list of moves.
        reason:
          type: string
          enum:
          - no-moves
          - unreadable
          - ambiguous
          - unknown-peg
          - unknown-disk
          - same-peg
          - forbidden-move
          - empty-peg
          - not-on-top
          - larger-on-smaller
          - not-one-move
          - wrong-position
          description: The rule that it breaks, or why it was not read.
        detail:
          type: string
          description: The same, for people.
        choices:
          type: array
          items:
            $ref: '#/components/schemas/Settlement'
          description: Other ways to ask, where one may be meant.
      required:
      - move
      - line
      - reason
      - detail
      additionalProperties: false
      description: The first bad move, or why the answer was not read.
    Settlement:
      type: object
      properties:
        label:
          type: string
          description: The choice, for people.
        parameters:
          type: object
          additionalProperties: {}
          description: What to add to the request, such as `lines`, `peg_base` or `on_doubt`.
      required:
      - label
      - parameters
      additionalProperties: false
      description: 'A way to settle a doubt: send the same answer again, with these parameters.'
    ReadAs:
      type: object
      properties:
        layout:
          type: string
          enum:
          - list
          - lines
          - table
          - positions
          - turns
          description: Where the moves stood.
        notation:
          anyOf:
          - type: string
          - type: 'null'
          description: How most of them were written.
        template:
          anyOf:
          - type: string
          - type: 'null'
          description: A typical move's text, as `notation` would give it.
        peg_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - type: string
              - type: 'null'
          - type: 'null'
          description: What each peg was called, or null for one that no move names.
        peg_base:
          anyOf:
          - type: integer
          - type: 'null'
          description: What the first peg was called, if pegs were numbers.
        disk_base:
          type: integer
          description: What the smallest disk was called.
        leading_numbers:
          anyOf:
          - type: string
          - type: 'null'
          description: 'What a number before the pegs meant: `moves` or `disks`.'
        lines:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          description: The first and last line read as moves.
        skipped_lines:
          type: integer
          description: Headings, comments and positions passed over between those lines.
        cut_short:
          type: boolean
          description: Whether the moves end at `...`, or they or the thinking are cut off.
      required:
      - layout
      - notation
      - template
      - peg_names
      - peg_base
      - disk_base
      - leading_numbers
      - lines
      - skipped_lines
      - cut_short
      additionalProperties: false
      description: How the answer was understood.
    Diagnosis:
      type: object
      properties:
        kind:
          type: string
          enum:
          - other-goal
          - other-size
          - swapped
          - disk-numbers
          - other-start
          - recursion
          description: What keeps the answer from being right.
        detail:
          type: string
          description: The same, for people.
      required:
      - kind
      - detail
      additionalProperties: false
      description: The bug behind a failed answer.
    Grades:
      type: object
      properties:
        results:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Result'
            - $ref: '#/components/schemas/RefusedRow'
        summary:
          $ref: '#/components/schemas/GradeSummary'
      required:
      - results
      - summary
      additionalProperties: false
      description: One result for each row, in the order sent.
    Result:
      type: object
      properties:
        puzzle:
          $ref: '#/components/schemas/Puzzle'
        outcome:
          type: string
          enum:
          - optimal
          - solved
          - unfinished
          - illegal
          - unread
          description: The verdict in a word. `unread` says nothing of the author's reasoning.
        score:
          anyOf:
          - type: number
          - type: 'null'
          description: '`shortest` / `length` if solved, else 0. Null if solved and `shortest` is unknown.'
        progress:
          anyOf:
          - type: number
          - type: 'null'
          description: 1 - `remaining` / `shortest`, at least 0, where known. 0 if `unread`.
        valid:
          type: boolean
          description: Whether there is a move list, and every move in it is legal.
        solved:
          type: boolean
          description: Whether it reaches the goal, with no illegal move unless skipped.
        optimal:
          anyOf:
          - type: boolean
          - type: 'null'
          description: Whether it is solved, and no solution is shorter. Null if that is unknown.
        length:
          type: integer
          description: How many moves were read, broken ones included.
        valid_moves:
          type: integer
          description: How many come before the first bad one. With `on_illegal=skip`, how many are legal.
        illegal_moves:
          type: integer
          description: With `on_illegal=skip`, how many were skipped.
        error:
          anyOf:
          - $ref: '#/components/schemas/Mistake'
          - type: 'null'
        pos:
          type: string
          pattern: ^[A-Z]*$
          description: 'The position after the valid moves: the peg of each disk, smallest first.'
        shortest:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: The length of the shortest solution.
        remaining:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: The distance from `pos` to the goal.
        wasted:
          anyOf:
          - type: string
            pattern: ^[0-9]+$
          - type: 'null'
          description: '`valid_moves` + `remaining` - `shortest`, where those are known.'
        first_detour:
          anyOf:
          - type: integer
          - type: 'null'
          description: The first legal move known not to bring the goal closer.
        read_as:
          $ref: '#/components/schemas/ReadAs'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
          description: With `include=moves`, the first 10,000 valid moves.
        diagnosis:
          anyOf:
          - $ref: '#/components/schemas/Diagnosis'
          - type: 'null'
          description: With `include=diagnosis`. Null if no known bug fits.
        row:
          type: integer
          description: The row's number, from 1.
        id:
          description: The row's `id`, or the file's name.
        student:
          anyOf:
          - type: string
          - type: 'null'
          description: Where each file is one answer, whose it is. Null if its path does not say.
        group:
          type: array
          items:
            type: string
          description: With `group_by`, the names of its groups.
        kept:
          type: object
          additionalProperties: {}
          description: With `keep`, those fields.
        input:
          description: With `include=input`, the row.
        answer:
          anyOf:
          - type: string
          - type: 'null'
          description: 'With `include=answer`: of a chat, what the assistant said last. Null past 4 MiB.'
      required:
      - puzzle
      - outcome
      - score
      - progress
      - valid
      - solved
      - optimal
      - length
      - valid_moves
      - error
      - pos
      - shortest
      - remaining
      - wasted
      - first_detour
      - read_as
      - row
      - id
      additionalProperties: false
      description: The verdict on a row.
    RefusedRow:
      type: object
      properties:
        row:
          type: integer
          description: The row's number, from 1.
        id:
          description: The row's `id`, or the file's name.
        student:
          anyOf:
          - type: string
          - type: 'null'
          description: Where each file is one answer, whose it is. Null if its path does not say.
        group:
          type: array
          items:
            type: string
          description: With `group_by`, the names of its groups.
        kept:
          type: object
          additionalProperties: {}
          description: With `keep`, those fields.
        input:
          description: With `include=input`, the row.
        answer:
          anyOf:
          - type: string
          - type: 'null'
          description: 'With `include=answer`: of a chat, what the assistant said last. Null past 4 MiB.'
        problem:
          $ref: '#/components/schemas/Problem'
      required:
      - row
      - id
      - problem
      additionalProperties: false
      description: A row that could not be graded.
    Problem:
      type: object
      properties:
        type:
          type: string
          description: 'Always `about:blank`: the status says what kind of problem it is.'
        title:
          type: string
          description: The name of the status.
        status:
          type: integer
          description: The HTTP status.
        detail:
          type: string
          description: What is wrong, and what to change.
        errors:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: The same, by field.
      required:
      - type
      - title
      - status
      - detail
      - errors
      additionalProperties: false
      description: A refusal, as an RFC 9457 problem document.
    GradeSummary:
      type: object
      properties:
        rows:
          type: integer
        outcomes:
          $ref: '#/components/schemas/Outcomes'
        problems:
          type: integer
          description: How many could not be graded.
        mean_score:
          anyOf:
          - type: number
          - type: 'null'
          description: '`unread` counts as 0; problems and null scores are left out.'
        solved_rate:
          anyOf:
          - type: number
          - type: 'null'
          description: The share that is `optimal` or `solved`, of rows with a verdict.
        mean_valid_moves:
          anyOf:
          - type: number
          - type: 'null'
          description: Of rows with a verdict.
        cut_short:
          type: integer
          description: How many answers were cut off, or left moves out.
        groups:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Tally'
          description: With `group_by`, the same for each value. Rows that lack the field have the empty
            name.
        warnings:
          type: array
          items:
            type: string
          description: For people, as that a file is not UTF-8.
      required:
      - rows
      - outcomes
      - problems
      - mean_score
      - solved_rate
      - mean_valid_moves
      - cut_short
      additionalProperties: false
      description: All results, counted.
    Outcomes:
      type: object
      properties:
        optimal:
          type: integer
        solved:
          type: integer
        unfinished:
          type: integer
        illegal:
          type: integer
        unread:
          type: integer
      required:
      - optimal
      - solved
      - unfinished
      - illegal
      - unread
      additionalProperties: false
      description: How many rows have each outcome.
    Tally:
      type: object
      properties:
        rows:
          type: integer
        outcomes:
          $ref: '#/components/schemas/Outcomes'
        problems:
          type: integer
          description: How many could not be graded.
        mean_score:
          anyOf:
          - type: number
          - type: 'null'
          description: '`unread` counts as 0; problems and null scores are left out.'
        solved_rate:
          anyOf:
          - type: number
          - type: 'null'
          description: The share that is `optimal` or `solved`, of rows with a verdict.
        mean_valid_moves:
          anyOf:
          - type: number
          - type: 'null'
          description: Of rows with a verdict.
        cut_short:
          type: integer
          description: How many answers were cut off, or left moves out.
        groups:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Tally'
          description: With `group_by`, the same for each value. Rows that lack the field have the empty
            name.
      required:
      - rows
      - outcomes
      - problems
      - mean_score
      - solved_rate
      - mean_valid_moves
      - cut_short
      additionalProperties: false
      description: Some results, counted.
    Inspection:
      type: object
      properties:
        kind:
          type: string
          enum:
          - rows
          - answers
          description: '`rows` if the files hold an answer in each row, or `answers` if each is one.'
        files:
          type: integer
          description: How many files there are, counting those in zips.
        rows:
          type: integer
          description: How many results `/grade` will give, if it takes all files.
        fields:
          type: array
          items:
            type: string
          description: The fields of the first rows. A nested one is a dotted path.
        answer_fields:
          type: array
          items:
            type: string
          description: Those that could be `answer_field`, the likeliest first. A provider's batch needs
            none.
        disks_fields:
          type: array
          items:
            type: string
          description: Those that are called `disks`, or plainly mean it, as `num_disks` does.
        id_fields:
          type: array
          items:
            type: string
          description: Those that could be `id_field`, the likeliest first.
        file_names:
          type: array
          items:
            $ref: '#/components/schemas/FileName'
          description: Of `answers`, up to 20 names that `files` could take, the commonest first.
        needs_files:
          type: boolean
          description: Whether `/grade` refuses them without `files`, since a student has several kinds
            of file.
        warnings:
          type: array
          items:
            type: string
          description: For people, as that a file is not UTF-8.
      required:
      - kind
      - files
      - rows
      - fields
      - answer_fields
      - disks_fields
      - id_fields
      - file_names
      - needs_files
      - warnings
      additionalProperties: false
      description: What files hold.
    FileName:
      type: object
      properties:
        name:
          type: string
          description: Without its folders, or what Canvas puts before it.
        students:
          type: integer
          description: How many students have such a file. A file that is no student's counts as one.
      required:
      - name
      - students
      additionalProperties: false
      description: A name that plain text files have.
    Order:
      type: string
      enum:
      - bottom-first
      - top-first
      - smallest-first
      - largest-first
    CountInclude:
      type: string
      enum:
      - per_disk
      - sizes
    StacksByPeg:
      type: object
      additionalProperties:
        type: array
        items:
          type: integer
          minimum: 1
    CountRequest:
      type: object
      properties:
        disks:
          description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.
            More than 1,000 only for towers, without `include`.'
          type: integer
          minimum: 0
          maximum: 10000
        pos:
          description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
            such as `[[3,2],[1],[]]`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        pegs:
          description: 'How many pegs, named A, B, C and so on. Default: 3.'
          type: integer
          minimum: 3
          maximum: 26
        rules:
          description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
            round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
          type: string
          maxLength: 4000
        from:
          description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        to:
          description: 'The peg of a full goal tower. Default: the last peg.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        goal:
          description: Any goal, written like `pos`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        peg_base:
          description: Whether pegs written as numbers count from 0 or 1. Without it, the first number
            that is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
          type: integer
          minimum: 0
          maximum: 1
        order:
          $ref: '#/components/schemas/Order'
          description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
            and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings.
            Answers and links keep the default.'
        rate:
          description: 'Moves a second. Default: 1.'
          type: number
          minimum: 1.0e-09
          maximum: 1.0e+18
        include:
          description: '`per_disk` adds how often each disk moves, and `sizes` the figures of every lower
            tower.'
          type: array
          items:
            $ref: '#/components/schemas/CountInclude'
        puzzle:
          $ref: '#/components/schemas/PuzzleArguments'
    SolveInclude:
      type: string
      enum:
      - plan
    SolveRequest:
      type: object
      properties:
        disks:
          description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
          type: integer
          minimum: 0
          maximum: 1000
        pos:
          description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
            such as `[[3,2],[1],[]]`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        per_page:
          description: 'Rows on a page. Default: 100.'
          type: integer
          minimum: 1
          maximum: 10000
        pegs:
          description: 'How many pegs, named A, B, C and so on. Default: 3.'
          type: integer
          minimum: 3
          maximum: 26
        rules:
          description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
            round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
          type: string
          maxLength: 4000
        from:
          description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        to:
          description: 'The peg of a full goal tower. Default: the last peg.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        goal:
          description: Any goal, written like `pos`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        peg_base:
          description: Whether pegs written as numbers count from 0 or 1. Without it, the first number
            that is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
          type: integer
          minimum: 0
          maximum: 1
        order:
          $ref: '#/components/schemas/Order'
          description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
            and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings.
            Answers and links keep the default.'
        include:
          description: '`plan` adds the pieces of a three-peg solution.'
          type: array
          items:
            $ref: '#/components/schemas/SolveInclude'
        puzzle:
          $ref: '#/components/schemas/PuzzleArguments'
    MovesFormat:
      type: string
      enum:
      - json
      - ndjson
      - csv
      - txt
      - svg
      - gif
    MovesInclude:
      type: string
      enum:
      - pos
      - why
    MovesRequest:
      type: object
      properties:
        disks:
          description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
          type: integer
          minimum: 0
          maximum: 1000
        pos:
          description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
            such as `[[3,2],[1],[]]`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        page:
          description: The page, from 1. On a stream, it means that one page.
          oneOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
        per_page:
          description: 'Rows on a page. Default: 100. On a stream, it means one page.'
          type: integer
          minimum: 1
          maximum: 10000
        format:
          $ref: '#/components/schemas/MovesFormat'
          description: 'Default: what `Accept` asks for, or else `json`. `ndjson`, `csv` and `txt` are
            streams. `svg` is a handout and `gif` an animation, which `Accept` never chooses.'
        pegs:
          description: 'How many pegs, named A, B, C and so on. Default: 3.'
          type: integer
          minimum: 3
          maximum: 26
        rules:
          description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
            round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
          type: string
          maxLength: 4000
        from:
          description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        to:
          description: 'The peg of a full goal tower. Default: the last peg.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        goal:
          description: Any goal, written like `pos`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        peg_base:
          description: Whether pegs written as numbers count from 0 or 1. Without it, the first number
            that is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
          type: integer
          minimum: 0
          maximum: 1
        order:
          $ref: '#/components/schemas/Order'
          description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
            and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings.
            Answers and links keep the default.'
        start:
          description: The number of the first row, from 1, in place of `page`.
          oneOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
        limit:
          description: 'The most rows in a stream. Default: all.'
          oneOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
        notation:
          description: 'How `txt` writes a move: `sentence`, `arrow`, `pair`, `triple`, or a template
            such as `Move disk {disk} from {from} to {to}`, whose slots are those and `{move}`. Default:
            `sentence`.'
          type: string
          maxLength: 200
        peg_names:
          description: A name for each peg, in order, such as `left,middle,right`.
          oneOf:
          - type: string
          - type: array
            items:
              type: string
            minItems: 3
            maxItems: 26
        disk_names:
          description: 'A name for each disk, smallest first: `a,b,c`, or `2,1,0` to count down.'
          oneOf:
          - type: string
          - type: array
            items:
              type: string
            minItems: 1
            maxItems: 1000
        disk_base:
          description: 'The number of the smallest disk in moves. Default: 1.'
          type: integer
          minimum: 0
          maximum: 1
        include:
          description: '`pos` adds the position after each move, and `why` its reason. For `json`, `ndjson`
            and `csv`.'
          type: array
          items:
            $ref: '#/components/schemas/MovesInclude'
        puzzle:
          $ref: '#/components/schemas/PuzzleArguments'
    PositionFormat:
      type: string
      enum:
      - json
      - svg
      - png
    PositionRequest:
      type: object
      properties:
        disks:
          description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
          type: integer
          minimum: 0
          maximum: 1000
        pos:
          description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
            such as `[[3,2],[1],[]]`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        after:
          description: How many moves have been made. Only a picture may leave it out, and then shows
            the start.
          oneOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 0
            maximum: 9007199254740992
        format:
          $ref: '#/components/schemas/PositionFormat'
          description: 'Default: `json`. `svg` and `png` draw the position, and `Accept` never chooses
            them.'
        pegs:
          description: 'How many pegs, named A, B, C and so on. Default: 3.'
          type: integer
          minimum: 3
          maximum: 26
        rules:
          description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
            round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
          type: string
          maxLength: 4000
        from:
          description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        to:
          description: 'The peg of a full goal tower. Default: the last peg.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        goal:
          description: Any goal, written like `pos`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        peg_base:
          description: Whether pegs written as numbers count from 0 or 1. Without it, the first number
            that is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
          type: integer
          minimum: 0
          maximum: 1
        order:
          $ref: '#/components/schemas/Order'
          description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
            and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings.
            Answers and links keep the default.'
        peg_names:
          description: A name for each peg, in order, such as `left,middle,right`.
          oneOf:
          - type: string
          - type: array
            items:
              type: string
            minItems: 3
            maxItems: 26
        puzzle:
          $ref: '#/components/schemas/PuzzleArguments'
    LocateRequest:
      type: object
      properties:
        disks:
          description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
          type: integer
          minimum: 0
          maximum: 1000
        pos:
          description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
            such as `[[3,2],[1],[]]`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        at:
          description: The position to find, written like `pos`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        pegs:
          description: 'How many pegs, named A, B, C and so on. Default: 3.'
          type: integer
          minimum: 3
          maximum: 26
        rules:
          description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
            round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
          type: string
          maxLength: 4000
        from:
          description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        to:
          description: 'The peg of a full goal tower. Default: the last peg.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        goal:
          description: Any goal, written like `pos`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        peg_base:
          description: Whether pegs written as numbers count from 0 or 1. Without it, the first number
            that is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
          type: integer
          minimum: 0
          maximum: 1
        order:
          $ref: '#/components/schemas/Order'
          description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
            and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings.
            Answers and links keep the default.'
        puzzle:
          $ref: '#/components/schemas/PuzzleArguments'
      required:
      - at
    HintRequest:
      type: object
      properties:
        disks:
          description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
          type: integer
          minimum: 0
          maximum: 1000
        pos:
          description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
            such as `[[3,2],[1],[]]`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        pegs:
          description: 'How many pegs, named A, B, C and so on. Default: 3.'
          type: integer
          minimum: 3
          maximum: 26
        rules:
          description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
            round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
          type: string
          maxLength: 4000
        from:
          description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        to:
          description: 'The peg of a full goal tower. Default: the last peg.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        goal:
          description: Any goal, written like `pos`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        peg_base:
          description: Whether pegs written as numbers count from 0 or 1. Without it, the first number
            that is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
          type: integer
          minimum: 0
          maximum: 1
        order:
          $ref: '#/components/schemas/Order'
          description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
            and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings.
            Answers and links keep the default.'
        puzzle:
          $ref: '#/components/schemas/PuzzleArguments'
    ActionObject:
      type: object
      additionalProperties: true
    StepRequest:
      type: object
      properties:
        disks:
          description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
          type: integer
          minimum: 0
          maximum: 1000
        pos:
          description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
            such as `[[3,2],[1],[]]`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        action:
          description: 'One move in any notation: text, a pair, a triple, a move object, or a model''s
            whole reply, such as `I choose [A C]`. Without it, the start is described.'
          oneOf:
          - type: string
          - type: array
            items: {}
          - type: object
            anyOf:
            - $ref: '#/components/schemas/Move'
            - $ref: '#/components/schemas/Option'
            - $ref: '#/components/schemas/DiskMove'
            - $ref: '#/components/schemas/ActionObject'
        pegs:
          description: 'How many pegs, named A, B, C and so on. Default: 3.'
          type: integer
          minimum: 3
          maximum: 26
        rules:
          description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
            round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
          type: string
          maxLength: 4000
        from:
          description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        to:
          description: 'The peg of a full goal tower. Default: the last peg.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        goal:
          description: Any goal, written like `pos`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        peg_base:
          description: Whether pegs written as numbers count from 0 or 1. Without it, the first number
            that is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
          type: integer
          minimum: 0
          maximum: 1
        order:
          $ref: '#/components/schemas/Order'
          description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
            and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings.
            Answers and links keep the default.'
        notation:
          description: A notation of `/moves`, in which an action is read first. It may name the pegs
            too.
          type: string
          maxLength: 200
        peg_names:
          description: A name for each peg, in order, such as `left,middle,right`.
          oneOf:
          - type: string
          - type: array
            items:
              type: string
            minItems: 3
            maxItems: 26
        disk_names:
          description: 'A name for each disk, smallest first: `a,b,c`, or `2,1,0` to count down.'
          oneOf:
          - type: string
          - type: array
            items:
              type: string
            minItems: 1
            maxItems: 1000
        disk_base:
          description: 'The number of the smallest disk in moves. Default: 1.'
          type: integer
          minimum: 0
          maximum: 1
        puzzle:
          $ref: '#/components/schemas/PuzzleArguments'
    PuzzlesFormat:
      type: string
      enum:
      - json
      - ndjson
      - csv
    Goals:
      type: string
      enum:
      - tower
      - any
    Split:
      type: string
      enum:
      - train
      - test
    PuzzlesInclude:
      type: string
      enum:
      - prompt
      - solution
    PuzzlesRequest:
      type: object
      properties:
        disks:
          description: 'How many disks, or a range such as `1-10`. Default: the length of `pos` or `goal`.'
          oneOf:
          - type: string
            pattern: ^[0-9]+(-[0-9]+)?$
            maxLength: 2001
          - type: integer
            minimum: 0
            maximum: 1000
        size:
          description: 'Puzzles for each number of disks. `json` holds 1,000 in all. Default: 10.'
          type: integer
          minimum: 1
          maximum: 100000
        seed:
          description: 'The same seed gives the same puzzles in every release. Default: a new one.'
          oneOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 0
            maximum: 9007199254740992
        pos:
          description: One start for all, in place of `from`, such as `CBBAA`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        format:
          $ref: '#/components/schemas/PuzzlesFormat'
          description: 'Default: what `Accept` asks for, or else `json`. All but `json` are streams.'
        pegs:
          description: 'How many pegs, up to 8. Default: 3.'
          type: integer
          minimum: 3
          maximum: 26
        rules:
          description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
            round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
          type: string
          maxLength: 4000
        goals:
          $ref: '#/components/schemas/Goals'
          description: Whether goals are towers (the default) or any positions.
        distance:
          description: The length of each shortest solution, or a range such as `5-20`.
          oneOf:
          - type: string
            pattern: ^[0-9]+(-[0-9]+)?$
            maxLength: 2001
          - type: integer
            minimum: 0
            maximum: 9007199254740992
        distinct:
          description: Give no puzzle twice, and none that is already solved.
          type: boolean
        split:
          $ref: '#/components/schemas/Split'
          description: About a tenth of all puzzles are `test`, whatever the seed.
        from:
          description: 'The peg of one starting tower for all. Default: random starts.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        to:
          description: 'The peg of the goal tower. Default: the last peg.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        goal:
          description: One goal for all, in place of `to`, such as `CBBAA`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        peg_base:
          description: Whether pegs written as numbers count from 0 or 1. Without it, the first number
            that is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
          type: integer
          minimum: 0
          maximum: 1
        notation:
          description: 'How the task wants each move: `sentence`, `arrow`, `pair`, `triple`, or a template
            such as `Move disk {disk} from {from} to {to}`, whose slots are those and `{move}`. `list`
            is one JSON list of triples. Default: `Move disk {disk} from {from} to {to}`.'
          type: string
          maxLength: 200
        peg_names:
          description: A name for each peg, in order, such as `left,middle,right`.
          oneOf:
          - type: string
          - type: array
            items:
              type: string
            minItems: 3
            maxItems: 26
        disk_names:
          description: 'A name for each disk, smallest first: `a,b,c`, or `2,1,0` to count down.'
          oneOf:
          - type: string
          - type: array
            items:
              type: string
            minItems: 1
            maxItems: 1000
        include:
          description: '`prompt` adds the task in English, and `solution` a shortest answer to it.'
          type: array
          items:
            $ref: '#/components/schemas/PuzzlesInclude'
    CallsFormat:
      type: string
      enum:
      - json
      - ndjson
    CallsRequest:
      type: object
      properties:
        disks:
          description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
          type: integer
          minimum: 0
          maximum: 1000
        pos:
          description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
            such as `[[3,2],[1],[]]`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        page:
          description: The page, from 1. On a stream, it means that one page.
          oneOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
        per_page:
          description: 'Rows on a page. Default: 100. On a stream, it means one page.'
          type: integer
          minimum: 1
          maximum: 10000
        format:
          $ref: '#/components/schemas/CallsFormat'
          description: 'Default: what `Accept` asks for, or else `json`. All but `json` are streams.'
        pegs:
          description: 'How many pegs, named A, B, C and so on. Default: 3.'
          type: integer
          minimum: 3
          maximum: 26
        rules:
          description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
            round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
          type: string
          maxLength: 4000
        from:
          description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        to:
          description: 'The peg of a full goal tower. Default: the last peg.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        goal:
          description: Any goal, written like `pos`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        peg_base:
          description: Whether pegs written as numbers count from 0 or 1. Without it, the first number
            that is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
          type: integer
          minimum: 0
          maximum: 1
        order:
          $ref: '#/components/schemas/Order'
          description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
            and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings.
            Answers and links keep the default.'
        start:
          description: The number of the first row, from 1, in place of `page`.
          oneOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
        limit:
          description: 'The most rows in a stream. Default: all.'
          oneOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
        move:
          description: Begin where this move is made, in place of `start`.
          oneOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
        puzzle:
          $ref: '#/components/schemas/PuzzleArguments'
    TraceFormat:
      type: string
      enum:
      - json
      - ndjson
    TraceInclude:
      type: string
      enum:
      - stack
    TraceRequest:
      type: object
      properties:
        disks:
          description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
          type: integer
          minimum: 0
          maximum: 1000
        pos:
          description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
            such as `[[3,2],[1],[]]`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        page:
          description: The page, from 1. On a stream, it means that one page.
          oneOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
        per_page:
          description: 'Rows on a page. Default: 100. On a stream, it means one page.'
          type: integer
          minimum: 1
          maximum: 10000
        format:
          $ref: '#/components/schemas/TraceFormat'
          description: 'Default: what `Accept` asks for, or else `json`. All but `json` are streams.'
        pegs:
          description: 'How many pegs, named A, B, C and so on. Default: 3.'
          type: integer
          minimum: 3
          maximum: 26
        rules:
          description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
            round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
          type: string
          maxLength: 4000
        from:
          description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        to:
          description: 'The peg of a full goal tower. Default: the last peg.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        goal:
          description: Any goal, written like `pos`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        peg_base:
          description: Whether pegs written as numbers count from 0 or 1. Without it, the first number
            that is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
          type: integer
          minimum: 0
          maximum: 1
        order:
          $ref: '#/components/schemas/Order'
          description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
            and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings.
            Answers and links keep the default.'
        start:
          description: The number of the first row, from 1, in place of `page`.
          oneOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
        limit:
          description: 'The most rows in a stream. Default: all.'
          oneOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
        move:
          description: Begin where this move is made, in place of `start`.
          oneOf:
          - type: string
            pattern: ^[0-9]+$
            maxLength: 1000
          - type: integer
            minimum: 1
            maximum: 9007199254740992
        include:
          description: '`stack` adds the open calls, outermost first.'
          type: array
          items:
            $ref: '#/components/schemas/TraceInclude'
        puzzle:
          $ref: '#/components/schemas/PuzzleArguments'
    To:
      type: string
      enum:
      - any
    OnIllegal:
      type: string
      enum:
      - stop
      - skip
    OnDoubt:
      type: string
      enum:
      - abstain
      - guess
    Turns:
      type: string
      enum:
      - all
      - last
    Check:
      type: string
      enum:
      - positions
    VerifyInclude:
      type: string
      enum:
      - moves
      - diagnosis
    ProviderObject:
      type: object
      additionalProperties: true
    VerifyRequest:
      type: object
      properties:
        disks:
          description: 'How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`.'
          type: integer
          minimum: 0
          maximum: 1000
        pos:
          description: 'Any start: the peg of each disk, smallest disk first, such as `CBBAA`. Or stacks,
            such as `[[3,2],[1],[]]`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        pegs:
          description: 'How many pegs, named A, B, C and so on. Default: 3.'
          type: integer
          minimum: 3
          maximum: 26
        rules:
          description: 'Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and
            round to A), `adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`.'
          type: string
          maxLength: 4000
        from:
          description: 'The peg of a full starting tower. Default: A. Ignored with `pos`.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
        to:
          description: 'The goal''s peg, or `any` for any peg but the starting one. Default: the last.'
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]|[0-9]{1,2})$
          - type: integer
            minimum: 0
            maximum: 26
          - $ref: '#/components/schemas/To'
        goal:
          description: Any goal, written like `pos`.
          oneOf:
          - type: string
            pattern: ^(?:[A-Za-z]*|[0-9]*|\[[\s\S]*\]|\{[\s\S]*\})$
          - type: array
            items:
              type: array
              items:
                type: integer
                minimum: 1
            minItems: 3
            maxItems: 26
          - $ref: '#/components/schemas/StacksByPeg'
        peg_base:
          description: Whether pegs written as numbers count from 0 or 1. Without it, the first number
            that is 0, or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too.
          type: integer
          minimum: 0
          maximum: 1
        order:
          $ref: '#/components/schemas/Order'
          description: 'How the positions that you send list their disks. Default: stacks `bottom-first`,
            and strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings.
            Answers and links keep the default.'
        notation:
          description: 'Guess nothing, and let every line that is not blank fit this: `sentence`, `arrow`,
            `pair`, `triple`, or a template such as `Move disk {disk} from {from} to {to}`, whose slots
            are those and `{move}`. `{_}` passes over any text. `list` is one bracketed list, maybe after
            `moves =`.'
          type: string
          maxLength: 200
        peg_names:
          description: A name for each peg, in order, such as `left,middle,right`.
          oneOf:
          - type: string
          - type: array
            items:
              type: string
            minItems: 3
            maxItems: 26
        disk_names:
          description: 'A name for each disk, smallest first: `a,b,c`, or `2,1,0` to count down.'
          oneOf:
          - type: string
          - type: array
            items:
              type: string
            minItems: 1
            maxItems: 1000
        disk_base:
          description: 'The number of the smallest disk in moves. Default: 0 if the answer names disk
            0 and never the last number, else 1.'
          type: integer
          minimum: 0
          maximum: 1
        moves:
          description: 'The answer: a list of moves, any text, or a model provider''s chat or response.'
          oneOf:
          - type: array
            items:
              anyOf:
              - $ref: '#/components/schemas/Move'
              - $ref: '#/components/schemas/Option'
              - $ref: '#/components/schemas/DiskMove'
              - {}
          - type: string
          - $ref: '#/components/schemas/ProviderObject'
        lines:
          description: Only these lines of the text are the answer, such as `5-11` or `5-`.
          type: string
          pattern: ^[0-9]+(-[0-9]*)?$
        on_illegal:
          $ref: '#/components/schemas/OnIllegal'
          description: 'With `skip`, an illegal move changes nothing and play goes on. Default: `stop`.'
        on_doubt:
          $ref: '#/components/schemas/OnDoubt'
          description: 'With `guess`, an answer that would be `unread` gets the verdict of its likeliest
            reading. Default: `abstain`.'
        turns:
          $ref: '#/components/schemas/Turns'
          description: 'Of a chat, `last` reads the assistant''s last message. With `all`, each of its
            messages or tool calls is one move, and bad ones are skipped. Default: `last`, but `ambiguous`
            if that fails and `all` gets further.'
        check:
          $ref: '#/components/schemas/Check'
          description: '`positions` also checks the positions shown after the moves.'
        include:
          description: '`moves` adds the valid moves as they were read, up to 10,000. `diagnosis` names
            the bug behind a failed answer.'
          type: array
          items:
            $ref: '#/components/schemas/VerifyInclude'
        puzzle:
          $ref: '#/components/schemas/PuzzleArguments'
      required:
      - moves
    AnswerUpload:
      type: object
      properties:
        file:
          type: string
          format: binary
    GradeFormat:
      type: string
      enum:
      - json
      - ndjson
      - csv
    GradeInclude:
      type: string
      enum:
      - moves
      - diagnosis
      - input
      - answer
      - bom
    Row:
      type: object
      additionalProperties: true
    BatchUpload:
      type: object
      properties:
        file:
          type: array
          items:
            type: string
            format: binary
