package dev.servelens.internal.read.launch;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Declaration;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code name: value} lines of an environment dump, a script's own or an engine's {@code
 * collect_env}. It counts only when it names the GPU or the engine's version.
 */
final class Environment {
  private static final String PRODUCTS =
      "NVIDIA|GeForce|Tesla|Quadro|RTX|GTX|AMD|Radeon|Instinct|Iluvatar|Ascend|Apple|Intel|Gaudi|\\b(?:G?[ABHLTV]|GH|MI|BI-V)\\d{1,3}+";
  private static final Pattern PRODUCT = Pattern.compile("(?i)" + PRODUCTS);
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?:export |- )?\"?(?<key>[\\p{L}][\\p{L}\\d _.,-]{0,60}+)\"?\\s*+[:=：]\\s*+(?<value>.{1,200}+)");
  private static final Pattern GPU_KEY =
      Pattern.compile(
          "gpus?(?:_?\\d[\\d,]{0,40}+)?(?:_(?:name|model|type|product))?|gpu_models_and_configuration|hardware|accelerator|显卡");
  private static final Pattern AROUND_PRODUCT =
      Pattern.compile("^GPU \\d++: |^\\d++ ?[x×] ?| ?[x×] ?\\d++$| \\(UUID.*+|, \\d.*+");
  private static final Pattern VERSION_KEY = Pattern.compile("(?<engine>vllm|sglang)(?:_version)?");
  private static final Set<String> OF_CLIENT =
      Set.of(
          Setting.REQUEST_RATE,
          Setting.CONCURRENCY,
          Setting.INPUT_LEN,
          Setting.OUTPUT_LEN,
          Setting.NUM_PROMPTS);

  private final Map<String, List<Settings.Entry>> stated = new LinkedHashMap<>();

  private Environment() {}

  static boolean mayNameGpu(String head) {
    return head.contains("gpu")
        || head.contains("GPU")
        || head.contains("ardware")
        || head.contains("显卡");
  }

  /** A setting that the dump gives two values is left out. */
  static Optional<Declaration> of(Source source, List<Line> lines) {
    Environment environment = new Environment();
    for (Line line : lines) {
      Matcher entry = ENTRY.matcher(line.text().strip());
      if (entry.matches()) {
        String key = entry.group("key").strip().toLowerCase(Locale.ROOT).replaceAll("[ -]", "_");
        environment.take(
            key,
            entry.group("value").replaceAll("^[\"']|[\"']?,?$", ""),
            source.origin(line.number()));
      }
    }
    Settings.Builder builder = Settings.builder();
    environment.stated.forEach(
        (name, entries) -> {
          if (entries.stream().map(Settings.Entry::value).distinct().count() == 1) {
            builder.put(name, entries.get(0));
          }
        });
    if (!builder.has(Setting.ENGINE)) {
      builder.remove(Setting.ENGINE_VERSION);
    }
    Settings settings = builder.build();
    return settings
        .entry(Setting.HARDWARE)
        .or(() -> settings.entry(Setting.ENGINE_VERSION))
        .map(entry -> new Declaration(entry.origin(), "", settings));
  }

  private void take(String key, String value, Origin origin) {
    Matcher version = VERSION_KEY.matcher(key);
    String client = key.equals("max_concurrency") ? Setting.CONCURRENCY : key;
    Settings.Builder one = Settings.builder();
    if (GPU_KEY.matcher(key).matches() && PRODUCT.matcher(value).find()) {
      one.put(
          Setting.HARDWARE, AROUND_PRODUCT.matcher(value).replaceAll(""), Basis.COMMAND, origin);
    } else if (version.matches() && value.matches("v?\\d\\S*+(?: \\(.*+)?")) {
      one.put(Setting.ENGINE, version.group("engine"), Basis.COMMAND, origin)
          .put(Setting.ENGINE_VERSION, value.replaceAll("^v| .*+", ""), Basis.COMMAND, origin);
    } else if (OF_CLIENT.contains(client) && Values.normalise(value) instanceof Number number) {
      one.put(client, number, Basis.COMMAND, origin);
    } else if (isServerSetting(key, value)) {
      EngineFlags.put(one, null, key, value, Basis.COMMAND, origin);
    }
    one.build()
        .entries()
        .forEach(
            (name, entry) -> stated.computeIfAbsent(name, absent -> new ArrayList<>()).add(entry));
  }

  /** {@code lscpu}, which collect_env includes, has a numbered "Model" too. */
  private static boolean isServerSetting(String key, String value) {
    boolean word = !value.contains(" ") && !value.contains("$") && !value.contains(",");
    String name = word ? Vocabulary.flag(key).orElse(null) : null;
    return name != null
        && Setting.isOfServer(name)
        && !name.equals(Setting.GPUS)
        && !name.equals(Setting.HARDWARE)
        && (!name.equals(Setting.MODEL) || Values.normalise(value) instanceof String);
  }
}
