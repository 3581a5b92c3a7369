package dev.breakwater.dialect.wire;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import java.io.IOException;

/** The way to Jackson, which a call that succeeds does not normally load. */
public final class JsonText {

  /** Keeps nothing between uses: no table of names, and no buffers on the app's threads. */
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
          .build();

  private JsonText() {}

  public static JsonParser parser(String json) throws IOException {
    return FACTORY.createParser(json);
  }

  /** The text as a JSON string, quotes included. */
  public static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  /** What stands between a string's quotes, as text; as it is, if an escape is malformed. */
  static String unescape(String escaped) {
    try (JsonParser parser = parser('"' + escaped + '"')) {
      parser.nextToken();
      return parser.getText();
    } catch (IOException malformed) {
      return escaped;
    }
  }
}
