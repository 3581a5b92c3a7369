package dev.breakwater.dialect.wire;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Picks a few fields out of JSON that goes by in any split, in flat memory. Jackson's non-blocking
 * parser cannot do this job, because it decodes and holds every string, a 30 MB image included.
 *
 * <p>Grammar is checked only along the paths of the {@link FieldTree}. All else is stepped over by
 * counting brackets and quotes, so its depth and size cost no memory. A leaf of the tree is
 * reported once, as a whole. An inner node is reported for each scalar, object and array that ends
 * at its path, after the fields within. Documents may follow one another.
 */
public final class JsonScanner<T> implements ByteSink {

  /** Hears of each tagged field when its value ends. */
  public interface Listener<T> {
    void found(T tag, JsonValue value);
  }

  private enum State {
    BEFORE_VALUE,
    BEFORE_NAME,
    BEFORE_COLON,
    AFTER_VALUE,
    IN_NAME,
    IN_VALUE,
    IN_LITERAL,
    MALFORMED
  }

  private record Container<T>(
      FieldTree<T> node, boolean array, long start, int depth, @Nullable Container<T> outer) {}

  private static final int MAX_FOLLOWED_DEPTH = 24;
  private static final byte[] BRACKETS = {'{', '['};

  private final FieldTree<T> root;
  private final Listener<T> listener;
  private final JsonValue value = new JsonValue();
  private final ValueSkipper skipper = new ValueSkipper();

  private State state = State.BEFORE_VALUE;
  private @Nullable Container<T> container;
  private @Nullable FieldTree<T> node;
  private long documents;

  /** The position in the whole input of index 0 of the array being read. */
  private long origin;

  private long consumed;
  private long tokenStart;
  private int tokenFrom;

  /** The head of a name or value that began in an earlier piece. */
  private byte[] carried = {};

  private int carriedLength;

  public JsonScanner(FieldTree<T> root, Listener<T> listener) {
    this.root = root;
    this.listener = listener;
    this.node = root;
  }

  @Override
  public boolean accept(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && !isMalformed()) {
      at = scan(bytes, at, to);
    }
    return !isMalformed();
  }

  /** Reads until the bytes or a document end, or turn out malformed. Returns the next index. */
  public int scan(byte[] bytes, int from, int to) {
    origin = consumed - from;
    tokenFrom = from;
    long before = documents;
    int at = from;
    while (at < to && documents == before && !isMalformed()) {
      if (state == State.IN_NAME || state == State.IN_VALUE) {
        at = quotedOrNested(bytes, at, to);
      } else if (state == State.IN_LITERAL) {
        at = literal(bytes, at, to);
      } else {
        punctuation(bytes[at], at);
        at++;
      }
    }
    boolean inValue = state == State.IN_VALUE || state == State.IN_LITERAL;
    if (state == State.IN_NAME || (inValue && node != null)) {
      carry(bytes, at);
    }
    consumed = origin + at;
    return at;
  }

  /** How many documents have ended. */
  public long documents() {
    return documents;
  }

  public boolean isBetweenDocuments() {
    return container == null && state == State.BEFORE_VALUE;
  }

  public boolean isMalformed() {
    return state == State.MALFORMED;
  }

  /** Gives up the current document, and expects a new one. */
  public void restart() {
    state = State.BEFORE_VALUE;
    container = null;
    node = root;
  }

  static boolean isSpace(byte c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
  }

  /** Whether this is one of the three bytes of UTF-8's byte order mark. */
  public static boolean isByteOrderMark(byte c) {
    return c == (byte) 0xEF || c == (byte) 0xBB || c == (byte) 0xBF;
  }

  private void punctuation(byte c, int at) {
    Container<T> in = container;
    if (isSpace(c) || (in == null && isByteOrderMark(c))) {
      return;
    }
    if (state == State.BEFORE_COLON) {
      state = c == ':' ? State.BEFORE_VALUE : State.MALFORMED;
    } else if (state == State.BEFORE_NAME && c == '"') {
      beginToken(State.IN_NAME, c, at);
    } else if (state == State.AFTER_VALUE && c == ',' && in != null) {
      state = in.array ? State.BEFORE_VALUE : State.BEFORE_NAME;
      node = in.node;
    } else if (in != null && (in.array ? c == ']' : c == '}' && state != State.BEFORE_VALUE)) {
      close(in, at + 1);
    } else if (state == State.BEFORE_VALUE) {
      beginValue(c, at);
    } else {
      state = State.MALFORMED;
    }
  }

  private void beginValue(byte c, int at) {
    int depth = container == null ? 0 : container.depth;
    boolean nested = c == '{' || c == '[';
    if (nested && node != null && !node.isLeaf() && depth < MAX_FOLLOWED_DEPTH) {
      container = new Container<>(node, c == '[', origin + at, depth + 1, container);
      state = c == '[' ? State.BEFORE_VALUE : State.BEFORE_NAME;
    } else if (depth == 0) {
      state = State.MALFORMED;
    } else if (nested || c == '"') {
      beginToken(State.IN_VALUE, c, at);
    } else {
      beginToken(inLiteral(c) ? State.IN_LITERAL : State.MALFORMED, c, at);
    }
  }

  private void beginToken(State kind, byte first, int at) {
    state = kind;
    tokenStart = origin + at;
    tokenFrom = at;
    carriedLength = 0;
    skipper.begin(first);
  }

  private int quotedOrNested(byte[] bytes, int from, int to) {
    int at = skipper.skip(bytes, from, to);
    if (skipper.isDone() && state == State.IN_VALUE) {
      endValue(bytes, at);
    } else if (skipper.isDone() && container != null) {
      endToken(bytes, at);
      node = value.asNameIn(container.node);
      state = State.BEFORE_COLON;
    }
    return at;
  }

  private int literal(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && inLiteral(bytes[at])) {
      at++;
    }
    if (at < to) {
      endValue(bytes, at);
    }
    return at;
  }

  /** Any word will do: servers written in Python send NaN and -Infinity. */
  private static boolean inLiteral(byte c) {
    int letter = c | 0x20;
    return (c >= '0' && c <= '9')
        || (letter >= 'a' && letter <= 'z')
        || c == '-'
        || c == '.'
        || c == '+';
  }

  private void endValue(byte[] bytes, int end) {
    state = State.AFTER_VALUE;
    T tag = node == null ? null : node.tag();
    if (tag != null) {
      endToken(bytes, end);
      listener.found(tag, value);
    }
  }

  private void close(Container<T> closed, int end) {
    container = closed.outer;
    state = State.AFTER_VALUE;
    if (container == null) {
      documents++;
      restart();
    }
    T tag = closed.node.tag();
    if (tag != null) {
      value.set(BRACKETS, closed.array ? 1 : 0, 1, closed.start, origin + end - closed.start);
      listener.found(tag, value);
    }
  }

  private void endToken(byte[] bytes, int end) {
    long size = origin + end - tokenStart;
    if (carriedLength == 0) {
      value.set(bytes, tokenFrom, (int) Math.min(size, JsonValue.MAX_KEPT), tokenStart, size);
    } else {
      carry(bytes, end);
      value.set(carried, 0, carriedLength, tokenStart, size);
    }
  }

  private void carry(byte[] bytes, int end) {
    int length = Math.min(end - tokenFrom, JsonValue.MAX_KEPT - carriedLength);
    if (carriedLength + length > carried.length) {
      carried = Arrays.copyOf(carried, Math.min(2 * (carriedLength + length), JsonValue.MAX_KEPT));
    }
    System.arraycopy(bytes, tokenFrom, carried, carriedLength, length);
    carriedLength += length;
  }
}
