package dev.breakwater.config;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * The settings file and the key files, as one reading found them. Their text is what gets compared:
 * times and sizes would miss a swapped link, or a key rotated within one tick of the file's clock.
 */
public final class FileTexts {
  /** No text file holds this character. */
  private static final String UNREADABLE = "\0";

  private final Map<Path, String> texts = new HashMap<>();

  FileTexts() {}

  String read(Path file) {
    try {
      String text = TextFile.read(file);
      texts.put(file, text);
      return text;
    } catch (BadValue unreadable) {
      texts.put(file, UNREADABLE);
      throw unreadable;
    }
  }

  public boolean isEmpty() {
    return texts.isEmpty();
  }

  public boolean isBlank(Path file) {
    return Text.trim(texts.getOrDefault(file, "")).isEmpty();
  }

  public boolean sameAs(FileTexts other) {
    return texts.equals(other.texts);
  }

  /** Reads the files again, and tells whether any has changed. */
  public boolean isStale() {
    for (Map.Entry<Path, String> known : texts.entrySet()) {
      File file = known.getKey().toFile();
      boolean pipe = file.exists() && !file.isFile();
      if (!pipe && !known.getValue().equals(textNow(known.getKey()))) {
        return true;
      }
    }
    return false;
  }

  private static String textNow(Path file) {
    try {
      return TextFile.read(file);
    } catch (BadValue unreadable) {
      return UNREADABLE;
    }
  }
}
