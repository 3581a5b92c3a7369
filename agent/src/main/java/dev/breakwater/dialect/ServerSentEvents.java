package dev.breakwater.dialect;

import dev.breakwater.dialect.wire.ByteSearch;
import dev.breakwater.dialect.wire.ByteSink;
import dev.breakwater.dialect.wire.JsonScanner;
import java.nio.charset.StandardCharsets;

/** The framing of text/event-stream. Data is passed on as it comes, so a line has any length. */
final class ServerSentEvents implements ByteSink {

  private enum Line {
    FIELD_NAME,
    DATA,
    EVENT_NAME,
    IGNORED,
    /** Gemini reports some errors as plain JSON, over many lines, with no field name. */
    BARE_JSON
  }

  private final Events events;
  private final JsonScanner<AnswerField> json;
  private final byte[] word = new byte[64];
  private int wordLength;
  private Line line = Line.FIELD_NAME;
  private boolean afterCarriageReturn;

  ServerSentEvents(Events events) {
    this.events = events;
    this.json = events.json();
  }

  @Override
  public boolean accept(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && !events.isForeign()) {
      byte c = bytes[at];
      boolean secondHalfOfCrLf = afterCarriageReturn && c == '\n';
      afterCarriageReturn = c == '\r' && line != Line.BARE_JSON;
      if (line == Line.BARE_JSON) {
        at = bareJson(bytes, at, to);
      } else if (secondHalfOfCrLf) {
        at++;
      } else if (c == '\n' || c == '\r') {
        lineEnded();
        at++;
      } else if (line == Line.FIELD_NAME) {
        at = fieldName(bytes, at);
      } else {
        at = fieldValue(bytes, at, to);
      }
    }
    return true;
  }

  private int fieldName(byte[] bytes, int at) {
    byte c = bytes[at];
    if (wordLength == 0 && (c == '{' || c == '[')) {
      line = Line.BARE_JSON;
      return at;
    }
    if (c == ':') {
      line = kindOfField();
      wordLength = 0;
    } else if (wordLength == word.length) {
      line = kindOfField();
    } else if (!JsonScanner.isByteOrderMark(c) && (c != ' ' || wordLength > 0)) {
      word[wordLength++] = c;
    }
    return at + 1;
  }

  private Line kindOfField() {
    return switch (word()) {
      case "data" -> Line.DATA;
      case "event" -> Line.EVENT_NAME;
      case "", "id", "retry" -> Line.IGNORED;
      default -> {
        events.strange();
        yield Line.IGNORED;
      }
    };
  }

  private int fieldValue(byte[] bytes, int from, int to) {
    int end = ByteSearch.firstOf('\n', '\r', bytes, from, to);
    if (line == Line.DATA && !json.accept(bytes, from, end)) {
      events.strange();
    } else if (line == Line.EVENT_NAME) {
      int length = Math.min(end - from, word.length - wordLength);
      System.arraycopy(bytes, from, word, wordLength, length);
      wordLength += length;
    }
    return end;
  }

  private int bareJson(byte[] bytes, int from, int to) {
    int end = json.scan(bytes, from, to);
    if (json.isMalformed() || json.isBetweenDocuments()) {
      events.frameEnded();
      line = Line.IGNORED;
    }
    return end;
  }

  private void lineEnded() {
    if (line == Line.EVENT_NAME) {
      events.named(word().trim());
    } else if (line == Line.FIELD_NAME && wordLength > 0) {
      kindOfField();
    } else if (line == Line.FIELD_NAME || json.isMalformed()) {
      events.frameEnded();
    }
    line = Line.FIELD_NAME;
    wordLength = 0;
  }

  private String word() {
    return new String(word, 0, wordLength, StandardCharsets.ISO_8859_1);
  }
}
