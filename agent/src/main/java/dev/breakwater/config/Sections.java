package dev.breakwater.config;

import dev.breakwater.http.Url;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads entries, in rising precedence, into the sections that they belong to. */
final class Sections {

  /** What a space becomes when it is copied from a web page. */
  private static final char NO_BREAK_SPACE = '\u00A0';

  final Section global = new Section(Scope.GLOBAL, "");

  private final Map<String, Section> named = new TreeMap<>();

  Sections(List<Entry> entries, Map<String, String> env, Report report) {
    for (Entry entry : entries) {
      if (report.isFull()) {
        return;
      }
      KeyName name = KeyName.parse(entry.key());
      if (name == null && entry.source() == Entry.Source.ENVIRONMENT) {
        report.notice(UnknownKey.describe(entry));
      } else if (name == null) {
        report.fault(UnknownKey.describe(entry));
      } else if (name.key() == Key.HEADER && entry.value().isEmpty()) {
        // Where the = was forgotten, the name ends in a secret.
        report.fault(
            entry.place() + ": a header has no value; expected " + Key.HEADER.pattern + "=value");
      } else if (name.key() == Key.HEADER && !HttpValues.isSettableHeader(name.header())) {
        report.fault(
            entry.place()
                + ": provider."
                + name.owner()
                + ".header: found the name "
                + Text.quoted(name.header())
                + "; expected a legal header name that the HTTP client does not set itself");
      } else {
        sectionOf(name)
            .put(
                new Section.Given(name, entry, value(entry, name.key().type, env, report)), report);
      }
    }
  }

  List<Section> in(Scope scope) {
    List<Section> sections = new ArrayList<>();
    for (Section section : named.values()) {
      if (section.scope == scope) {
        sections.add(section);
      }
    }
    return sections;
  }

  @Nullable Section find(Scope scope, String name) {
    return named.get(identity(scope, name));
  }

  /**
   * Reports a section that stands for nothing. Variables outlive the file that they were set for,
   * so one that only they name is ignored like any other unknown variable.
   */
  void reject(Section section, String reason, Report report) {
    named.remove(identity(section.scope, section.name));
    if (section.isOnlyInEnvironment()) {
      report.notice(section.where() + ": ignored: " + reason);
    } else {
      report.fault(section.where() + ": " + reason);
    }
  }

  /** Wherever one of these keys is given a number above zero, as {@code key=value}. */
  List<String> turnedOn(Key... keys) {
    List<Section> all = new ArrayList<>(List.of(global));
    all.addAll(named.values());
    List<String> found = new ArrayList<>();
    for (Section section : all) {
      for (Key key : keys) {
        if (section.has(key) && section.number(key, 0) > 0) {
          found.add(section.fullName(key) + "=" + key.type.show(section.number(key, 0)));
        }
      }
    }
    return found;
  }

  void showInto(Map<String, String> shown) {
    global.showInto(shown);
    for (Section section : named.values()) {
      section.showInto(shown);
    }
  }

  private static String identity(Scope scope, String name) {
    return scope.word + "." + Words.identity(name);
  }

  private Section sectionOf(KeyName name) {
    Section section = name.scope() == Scope.GLOBAL ? global : find(name.scope(), name.owner());
    if (section == null) {
      section = new Section(name.scope(), name.owner());
      named.put(identity(name.scope(), name.owner()), section);
    }
    return section;
  }

  private static @Nullable Object value(
      Entry entry, Type type, Map<String, String> env, Report report) {
    try {
      String text =
          entry.source() == Entry.Source.FILE
              ? PropertiesSyntax.value(entry.value(), type)
              : Text.unquote(entry.value());
      String expanded = expand(text, env);
      Object value = type.parse(expanded.replace(NO_BREAK_SPACE, ' '));
      if (type.kind() == Type.Kind.URL
          && expanded.indexOf('@') >= 0
          && ((Url) value).full().indexOf('@') < 0) {
        report.notice(
            entry.where()
                + ": a user name and password in a URL are not sent; use provider.NAME.header.authorization");
      }
      return value;
    } catch (BadValue bad) {
      String found = type.isSecret() ? "a value that is not shown" : Text.quoted(entry.value());
      report.fault(
          entry.where()
              + ": found "
              + found
              + (bad.reason.isEmpty() ? "" : " (" + bad.reason + ")")
              + "; expected "
              + type.expected());
      return null;
    }
  }

  private static String expand(String text, Map<String, String> env) {
    StringBuilder expanded = new StringBuilder();
    int done = 0;
    for (int start = text.indexOf("${"); start >= 0; start = text.indexOf("${", done)) {
      int end = text.indexOf('}', start);
      String variable = end < 0 ? "" : text.substring(start + 2, end);
      if (!Text.isWord(variable, "_")) {
        throw new BadValue("a variable is written ${NAME}, with letters, digits and _");
      }
      String value = env.get(variable);
      if (value == null) {
        boolean usualName = variable.equals(variable.toUpperCase(Locale.ROOT));
        throw new BadValue(
            "the environment variable "
                + (usualName ? variable : Text.quoted(variable))
                + " is not set");
      }
      expanded.append(text, done, start).append(Text.unquote(value));
      done = end + 1;
    }
    return expanded.append(text, done, text.length()).toString();
  }
}
