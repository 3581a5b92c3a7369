package dev.breakwater.config;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The models that have a label. Never changed once built. */
final class Models {

  private final Providers providers;
  private final Map<String, Section> byId = new HashMap<>();
  private final Map<String, Route.Stop> byLabel = new TreeMap<>();

  Models(Sections sections, Providers providers, Report report) {
    this.providers = providers;
    for (Section section : sections.in(Scope.MODEL)) {
      String id = section.find(Key.MODEL_ID, String.class);
      if (!section.has(Key.MODEL_ID)) {
        sections.reject(
            section,
            "the label stands for no model; expected "
                + section.fullName(Key.MODEL_ID)
                + "=provider/model",
            report);
      } else if (id != null) {
        try {
          declare(id, section);
        } catch (BadValue bad) {
          report.fault(section.entry(Key.MODEL_ID).where() + ": " + bad.reason);
        }
      }
    }
  }

  private void declare(String id, Section section) {
    if (id.indexOf('/') < 0 || id.endsWith(Route.ANY_MODEL)) {
      throw new BadValue("found " + Text.quoted(id) + "; expected provider/model, for one model");
    }
    Route.Stop stop = resolve(id);
    byLabel.put(Words.identity(section.name), stop);
    Section other = byId.put(stop.provider().name() + "/" + stop.model(), section);
    if (other != null) {
      throw new BadValue("the same model as " + other.fullName(Key.MODEL_ID) + "; keep one label");
    }
  }

  /** Checks provider/model or a label, and gives it in one spelling. */
  static String reference(String text) {
    int slash = text.indexOf('/');
    String name = Text.lower(Text.trim(slash < 0 ? text : text.substring(0, slash)));
    if (slash < 0) {
      return name;
    }
    String model = Text.trim(text.substring(slash + 1));
    if (name.isEmpty()
        || model.isEmpty()
        || !Text.isVisibleAscii(model, "")
        || model.indexOf(',') >= 0) {
      throw new BadValue();
    } else if (model.contains(Route.ANY_MODEL) && !model.equals(Route.ANY_MODEL)) {
      throw new BadValue("a * stands only for a whole model name");
    }
    return name + "/" + model;
  }

  static List<String> references(String text) {
    List<String> references = new ArrayList<>();
    for (String item : Text.items(text, ",;")) {
      references.add(reference(item));
    }
    if (references.isEmpty()) {
      throw new BadValue();
    }
    return List.copyOf(references);
  }

  Route.Stop resolve(String reference) {
    int slash = reference.indexOf('/');
    if (slash >= 0) {
      return new Route.Stop(
          providers.named(reference.substring(0, slash)), reference.substring(slash + 1));
    }
    Route.Stop labelled = byLabel.get(Words.identity(reference));
    if (labelled == null) {
      throw new BadValue(
          "found "
              + Text.quoted(reference)
              + "; expected provider/model, provider/* or a model label");
    }
    return labelled;
  }

  Collection<Route.Stop> labelled() {
    return byLabel.values();
  }

  @Nullable Section section(String provider, String model) {
    return byId.get(provider + "/" + model);
  }

  Model get(String provider, String model) {
    Section section = section(provider, model);
    Section values = section == null ? new Section(Scope.MODEL, model) : section;
    return new Model(
        values.number(Key.INPUT_PRICE, Double.NaN),
        values.number(Key.OUTPUT_PRICE, Double.NaN),
        values.get(Key.WEIGHT, Double.class));
  }

  /** Whether the model has an output price; for any model, whether one of this provider's has. */
  boolean isPriced(String provider, String model) {
    if (!model.equals(Route.ANY_MODEL)) {
      Section section = section(provider, model);
      return section != null && section.has(Key.OUTPUT_PRICE);
    }
    for (Map.Entry<String, Section> declared : byId.entrySet()) {
      if (declared.getKey().startsWith(provider + "/")
          && declared.getValue().has(Key.OUTPUT_PRICE)) {
        return true;
      }
    }
    return false;
  }
}
