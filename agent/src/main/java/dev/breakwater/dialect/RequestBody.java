package dev.breakwater.dialect;

import dev.breakwater.dialect.wire.ByteSink;
import dev.breakwater.dialect.wire.Decompressor;
import dev.breakwater.dialect.wire.FieldTree;
import dev.breakwater.dialect.wire.JsonScanner;
import dev.breakwater.dialect.wire.JsonValue;
import dev.breakwater.http.Request;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one pass over an inference request's body finds, in any dialect. */
final class RequestBody implements JsonScanner.Listener<RequestBody.Field> {

  enum Field {
    DOCUMENT,
    MODEL,
    STREAM,
    MAX_OUTPUT,
    PROMPT,
    MEDIA,
    TOOL,
    TOOL_TYPE,
    SERVER_TOOL,
    SERVER_TOOL_LIST,
    FORMAT,
    SCHEMA,
    HELD_STATE,
    ITEM_TYPE,
    CONVERSATION,
    BACKGROUND
  }

  private static final FieldTree<Field> FIELDS =
      new FieldTree<Field>()
          .tag(Field.DOCUMENT, "")
          .tag(Field.MODEL, "model")
          .tag(Field.STREAM, "stream")
          .tag(
              Field.MAX_OUTPUT,
              "max_tokens max_completion_tokens max_output_tokens options.num_predict"
                  + " generationConfig.maxOutputTokens inferenceConfig.maxTokens")
          .tag(
              Field.PROMPT,
              "messages input contents content prompt system systemInstruction instructions"
                  + " message chat_history preamble documents query texts inputText instances"
                  + " requests")
          .tag(
              Field.MEDIA,
              "messages.images messages.content.image_url messages.content.input_audio"
                  + " messages.content.file.file_data messages.content.source.data"
                  + " messages.content.content.source.data messages.content.image"
                  + " messages.content.video messages.content.document.source.bytes"
                  + " messages.content.toolResult.content.image input.content.image_url"
                  + " input.content.file_data input.output.image_url input.result"
                  + " contents.parts.inlineData content.parts.inlineData instances.image")
          .tag(Field.TOOL, "tools functions toolConfig.tools")
          .tag(Field.TOOL_TYPE, "tools.type")
          .tag(
              Field.SERVER_TOOL,
              "tools.codeExecution tools.googleSearch tools.googleSearchRetrieval"
                  + " tools.enterpriseWebSearch tools.googleMaps tools.urlContext tools.retrieval"
                  + " tools.fileSearch toolConfig.tools.systemTool web_search_options")
          .tag(Field.SERVER_TOOL_LIST, "mcp_servers tools.mcpServers connectors data_sources")
          .tag(
              Field.FORMAT,
              "response_format.type text.format.type generationConfig.responseMimeType")
          .tag(
              Field.SCHEMA,
              "format audio output_format output_config.format outputConfig.textFormat"
                  + " generationConfig.responseSchema generationConfig.responseJsonSchema")
          .tag(
              Field.HELD_STATE,
              "previous_response_id container cachedContent prompt.id tools.vector_store_ids"
                  + " messages.audio.id"
                  + " messages.content.file_id messages.content.file.file_id"
                  + " messages.content.source.file_id messages.content.content.source.file_id"
                  + " input.content.file_id input.output.file_id input.encrypted_content"
                  + " contents.parts.fileData images.file_id tools.container.file_ids")
          .tag(Field.ITEM_TYPE, "input.type")
          .tag(Field.CONVERSATION, "conversation conversation_id")
          .tag(Field.BACKGROUND, "background");

  /** Tools that the app runs itself, by the start of their type. The provider runs any other. */
  private static final List<String> APP_TOOLS =
      List.of(
          "function",
          "custom",
          "namespace",
          "local_shell",
          "apply_patch",
          "computer",
          "bash_",
          "text_editor_",
          "memory_");

  /** About what providers charge for one image, whatever its encoded size. */
  private static final int TOKENS_PER_MEDIUM = 1000;

  private static final int MAX_COMPRESSED_BYTES = 256 * 1024;
  private static final int FORM_SEARCH_BYTES = 4096;

  /** Whether the body is one whole JSON object, so that what was not found is not there. */
  boolean readable;

  boolean encoded;
  String model = "";
  int modelFields;
  int modelStart;
  int modelEnd;
  int objectStart;
  @Nullable Boolean stream;
  long maxOutputTokens;
  boolean wantsMoreThanText;
  boolean hasSideEffects;
  boolean namesHeldState;

  private boolean isObject;
  private long textBytes;
  private long media;

  private RequestBody() {}

  static RequestBody of(Request request) {
    RequestBody body = new RequestBody();
    byte[] bytes = request.body();
    if (bytes.length > 2 && bytes[0] == '-' && bytes[1] == '-') {
      body.model = formModel(bytes);
      return body;
    }
    JsonScanner<Field> json = new JsonScanner<>(FIELDS, body);
    ByteSink sink = Decompressor.before(json, request.headers().first("content-encoding"));
    body.encoded = !(sink instanceof JsonScanner);
    if (sink != null && (!body.encoded || bytes.length <= MAX_COMPRESSED_BYTES)) {
      body.readable =
          sink.accept(bytes, 0, bytes.length)
              && json.documents() == 1
              && json.isBetweenDocuments()
              && body.isObject;
      Decompressor.release(sink);
    }
    return body;
  }

  long promptTokens() {
    return (Math.max(0, textBytes) + 3) / 4 + media * TOKENS_PER_MEDIUM;
  }

  @Override
  public void found(Field field, JsonValue value) {
    switch (field) {
      case DOCUMENT -> {
        isObject = value.isObject();
        objectStart = (int) value.start();
      }
      case MODEL -> {
        model = value.text();
        modelFields++;
        modelStart = (int) value.start();
        modelEnd = (int) (value.start() + value.size());
      }
      case STREAM -> stream = value.isLiteral("null") ? null : value.isLiteral("true");
      case MAX_OUTPUT -> maxOutputTokens = Math.max(maxOutputTokens, value.count());
      case PROMPT -> textBytes += value.sizeBeyondElements();
      case MEDIA -> {
        if (!value.isEmpty()) {
          textBytes -= value.size();
          media++;
        }
      }
      case TOOL -> {
        if (!value.isEmpty() && value.sizeBeyondElements() > 0) {
          wantsMoreThanText = true;
          textBytes += value.size();
        }
      }
      case TOOL_TYPE -> runsOnServer(value.isString() && !isAppTool(value.text()));
      case SERVER_TOOL -> runsOnServer(!value.isLiteral("null"));
      case SERVER_TOOL_LIST -> runsOnServer(!value.isEmpty());
      case FORMAT ->
          wantsMoreThanText |= !value.isEmpty() && !value.is("text") && !value.is("text/plain");
      case SCHEMA -> wantsMoreThanText |= !value.isEmpty();
      case HELD_STATE -> namesHeldState |= !value.isEmpty();
      case ITEM_TYPE -> namesHeldState |= value.is("item_reference") || value.is("reasoning");
      case CONVERSATION -> {
        namesHeldState |= !value.isEmpty();
        hasSideEffects |= !value.isEmpty();
      }
      case BACKGROUND -> runsOnServer(value.isLiteral("true"));
    }
  }

  private void runsOnServer(boolean runs) {
    hasSideEffects |= runs;
    wantsMoreThanText |= runs;
  }

  private static boolean isAppTool(String type) {
    for (String known : APP_TOOLS) {
      if (type.startsWith(known)) {
        return true;
      }
    }
    return false;
  }

  /** A form's small fields come before or after its file, so only its two ends are searched. */
  private static String formModel(byte[] form) {
    int length = Math.min(form.length, FORM_SEARCH_BYTES);
    for (int from : new int[] {0, form.length - length}) {
      String text = new String(form, from, length, StandardCharsets.UTF_8);
      int field = text.indexOf("; name=\"model\"");
      int blankLine = field < 0 ? -1 : text.indexOf("\r\n\r\n", field);
      int end = blankLine < 0 ? -1 : text.indexOf("\r\n", blankLine + 4);
      if (end >= 0) {
        return text.substring(blankLine + 4, end);
      }
    }
    return "";
  }
}
