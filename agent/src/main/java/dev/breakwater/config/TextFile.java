package dev.breakwater.config;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Reads a settings file or a key file. */
final class TextFile {

  private static final int MAX_BYTES = 1 << 20;
  private static final String NOT_UTF_8 = "the file is not UTF-8 text; save it as UTF-8";

  private TextFile() {}

  static String read(Path path) {
    File file = path.toFile();
    // Unlike Files, this loads nothing that a starting JVM does not already have.
    try (InputStream in = new FileInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new BadValue("the file is larger than 1 MiB");
      }
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (text.indexOf(0) >= 0) {
        throw new BadValue(NOT_UTF_8);
      }
      return text;
    } catch (CharacterCodingException e) {
      throw new BadValue(NOT_UTF_8);
    } catch (IOException e) {
      if (!file.exists()) {
        throw new BadValue("the file does not exist");
      }
      throw new BadValue(
          file.isDirectory()
              ? "it is a directory, not a file"
              : "the file cannot be read; check its permissions");
    }
  }
}
