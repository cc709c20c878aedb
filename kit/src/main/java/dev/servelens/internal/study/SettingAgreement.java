package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether two sources say the same of a setting, allowing for the ways in which it is spelt. */
public final class SettingAgreement {
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]++");

  private SettingAgreement() {}

  /** The settings that both state and that differ. An inferred value contradicts nothing. */
  public static List<String> conflicts(Settings a, Settings b) {
    List<String> names = new ArrayList<>();
    a.entries()
        .forEach(
            (name, entry) -> {
              Settings.Entry other = b.entries().get(name);
              if (other != null
                  && entry.basis() != Basis.INFERRED
                  && other.basis() != Basis.INFERRED
                  && !agree(name, entry.value(), other.value())
                  && !isServedAs(name, entry, b)
                  && !isServedAs(name, other, a)) {
                names.add(name);
              }
            });
    return names;
  }

  private static boolean agree(String name, Object a, Object b) {
    if (a.equals(b)) {
      return true;
    }
    if (!(a instanceof String) || !(b instanceof String)) {
      return "auto".equals(a) || "auto".equals(b);
    }
    String x = squeezed(name, a.toString());
    String y = squeezed(name, b.toString());
    return switch (name) {
      case Setting.MODEL, Setting.HARDWARE -> x.contains(y) || y.contains(x);
      case Setting.ENGINE_VERSION, Setting.QUANTIZATION, Setting.KV_CACHE_DTYPE ->
          x.startsWith(y) || y.startsWith(x) || x.equals("auto") || y.equals("auto");
      default -> x.equals(y) || x.equals("auto") || y.equals("auto");
    };
  }

  /** A client knows a model by the name that the server gives it. */
  private static boolean isServedAs(String name, Settings.Entry model, Settings server) {
    return name.equals(Setting.MODEL)
        && Stream.of("arg.served_model_name", "arg.alias", "arg.model_file")
            .map(server::value)
            .anyMatch(alias -> alias != null && agree(name, model.value(), alias));
  }

  private static String squeezed(String name, String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    if (name.equals(Setting.MODEL) && !lower.contains("/snapshots/")) {
      lower = lower.substring(lower.lastIndexOf('/', lower.length() - 2) + 1).replace(".gguf", "");
    }
    if (name.equals(Setting.ENGINE_VERSION) && lower.startsWith("v")) {
      lower = lower.substring(1);
    }
    return PUNCTUATION.matcher(lower).replaceAll("");
  }
}
