package dev.breakwater.dialect;

import dev.breakwater.dialect.wire.JsonScanner;
import dev.breakwater.dialect.wire.JsonValue;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What the JSON objects of an answer add up to. An object counts only once it has closed, so a cut
 * one never finishes an answer. The first event that is more than a keep-alive settles whether a
 * stream is of a known format; strange events after that are ignored.
 */
final class Events implements JsonScanner.Listener<AnswerField> {

  private static final int MAX_CHOICE_INDEX = 1023;

  private final boolean stream;
  private final JsonScanner<AnswerField> json = new JsonScanner<>(AnswerField.TREE, this);
  private final TokenCounts tokens = new TokenCounts();
  private final BitSet begunChoices = new BitSet();
  private final BitSet finishedChoices = new BitSet();
  private Event event = new Event();
  private String name = "";
  private boolean known;
  private boolean foreign;
  private boolean ended;
  private boolean choicesFinished;
  private long outputs;
  private @Nullable ErrorBody error;

  /** What has been seen of the object that is open now. */
  private static final class Event {
    String type = "";
    boolean marked;
    boolean output;
    boolean ends;
    int choiceIndex;
    boolean choiceHasFinish;
    boolean failed;
    String code = "";
    String message = "";
    byte @Nullable [] errorJson;
  }

  Events(boolean stream) {
    this.stream = stream;
  }

  /** Where the framing sends its JSON. */
  JsonScanner<AnswerField> json() {
    return json;
  }

  /** The framing's own name for the next event, which stands in for a missing type. */
  void named(String name) {
    this.name = name;
  }

  /** The framing's event is over, so whatever JSON is still open in it will never close. */
  void frameEnded() {
    if (EventRole.of(name) == EventRole.ERROR && error == null) {
      fail(new ErrorBody());
    } else if (!json.isBetweenDocuments()) {
      strange();
    }
    if (!json.isBetweenDocuments()) {
      json.restart();
      event = new Event();
    }
    name = "";
  }

  void bodyEnded() {
    if (EventRole.of(name) == EventRole.ERROR) {
      frameEnded();
    }
  }

  /** Something came that belongs to no known format. */
  void strange() {
    foreign |= !known && EventRole.of(name) == EventRole.UNKNOWN;
  }

  void fail(ErrorBody found) {
    known = true;
    if (error == null) {
      error = found;
    }
  }

  @Override
  public void found(AnswerField field, JsonValue value) {
    if (foreign) {
      return;
    }
    switch (field) {
      case EVENT -> topLevel(value);
      case TYPE -> event.type = value.text();
      case OBJECT -> event.failed |= value.is("error");
      case MARK -> event.marked = true;
      case OUTPUT -> event.output |= !value.isEmpty();
      case OUTPUT_IF_TEXT -> event.output |= value.isString() && !value.isEmpty();
      case CHOICE -> choiceEnded(value);
      case CHOICE_INDEX ->
          event.choiceIndex = (int) Math.min(Math.max(0, value.count()), MAX_CHOICE_INDEX);
      case CHOICE_FINISH -> event.choiceHasFinish = finishes(value);
      case FINISH -> event.ends |= finishes(value);
      case DONE -> {
        event.ends |= value.isLiteral("true");
        event.marked |= value.isLiteral("false");
      }
      case ERROR -> {
        if (!value.isEmpty()) {
          event.errorJson = value.json();
        }
      }
      case ERROR_CODE -> event.code = value.count() < 0 ? value.text() : "" + value.count();
      case ERROR_MESSAGE -> event.message = value.text();
      default -> tokens.note(field, value.count());
    }
  }

  private void topLevel(JsonValue value) {
    if (!stream && json.documents() > 1) {
      foreign = true;
    } else if (value.isObject()) {
      objectEnded();
      event = new Event();
    } else if (value.isLiteral("DONE")) {
      // OpenAI's end marker, [DONE], scans as an array of one bare word.
      known = true;
      ended = true;
    } else if (stream && !value.isArray()) {
      strange();
    }
  }

  private boolean finishes(JsonValue value) {
    String reason = value.text();
    switch (reason) {
      case "", "null", "FINISH_REASON_UNSPECIFIED" -> {
        return false;
      }
      case "error", "ERROR", "TIMEOUT", "insufficient_system_resource", "aborted" -> {
        event.failed = true;
        event.code = reason;
        return true;
      }
      default -> {
        return true;
      }
    }
  }

  private void choiceEnded(JsonValue value) {
    event.marked = true;
    if (value.isObject()) {
      begunChoices.set(event.choiceIndex);
      if (event.choiceHasFinish) {
        finishedChoices.set(event.choiceIndex);
      }
      event.choiceIndex = 0;
      event.choiceHasFinish = false;
    }
  }

  private void objectEnded() {
    EventRole role = EventRole.of(event.type);
    if (role == EventRole.UNKNOWN) {
      role = EventRole.of(name);
    }
    if (event.failed || role == EventRole.ERROR || event.errorJson != null) {
      noteError(event.failed || role == EventRole.ERROR);
    }
    if (!stream || role == EventRole.KEEP_ALIVE) {
      return;
    }
    known |= event.marked || event.ends || role != EventRole.UNKNOWN;
    foreign = !known;
    // What comes with or after an error is no answer, and must not stop the call being retried.
    if (known && error == null && (event.output || role == EventRole.OUTPUT)) {
      outputs++;
    }
    ended |= event.ends || role == EventRole.END;
    choicesFinished = !begunChoices.isEmpty() && begunChoices.equals(finishedChoices);
  }

  private void noteError(boolean certain) {
    if (error != null) {
      return;
    }
    ErrorBody found = new ErrorBody();
    if (event.errorJson != null) {
      found.read(event.errorJson);
    }
    if (certain || !found.saysNothing()) {
      found.add("code", event.code);
      found.add("type", event.type);
      found.add("message", event.message);
      fail(found);
    }
  }

  boolean isStream() {
    return stream;
  }

  boolean isForeign() {
    return foreign;
  }

  boolean isFinished() {
    return error == null && (ended || choicesFinished);
  }

  boolean isOneWholeDocument() {
    return json.documents() == 1 && json.isBetweenDocuments();
  }

  long outputs() {
    return outputs;
  }

  @Nullable ErrorBody error() {
    return error;
  }

  TokenCounts tokens() {
    return tokens;
  }
}
