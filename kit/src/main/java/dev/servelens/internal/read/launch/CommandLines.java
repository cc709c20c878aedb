package dev.servelens.internal.read.launch;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.SettingValues;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the settings of a command that starts a server. */
public final class CommandLines {
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?<vllm>\\bvllm serve|\\bvllm\\.entrypoints\\.(?:openai\\.)?api_server"
              + "|\\bvllm-openai(?::v?(?<tag>[\\w.-]{1,80}+))?)(?=\\s)"
              + "|(?<sglang>\\bsglang\\.launch_server|\\bsglang serve)(?=\\s)"
              + "|(?<llama>\\bllama-server(?:\\.exe)?\"?|llama\\.cpp:server[\\w-]{0,40}+)(?=\\s)"
              + "|(?<trtllm>\\btrtllm-serve(?: serve)?)(?=\\s)"
              + "|(?<lmdeploy>\\blmdeploy serve api_server)(?=\\s)");
  private static final Pattern VARIABLE =
      Pattern.compile("\\b(?<name>(?:VLLM|SGLANG)_[A-Z0-9_]{1,80}+)=[\"']?(?<value>[^\\s\"']++)");
  private static final Pattern FLAG = Pattern.compile("--?[A-Za-z].*+", Pattern.DOTALL);

  private static final Pattern IN_A_FOLDER = Pattern.compile("^\\$\\{?\\w++}?/(?=.*\\d)");
  private static final int MOST_TRIED = 50;

  private CommandLines() {}

  /**
   * The settings of the first {@code vllm serve}, SGLang, {@code llama-server}, {@code
   * trtllm-serve} or LMDeploy command in the text, with the engine's environment variables that
   * stand before it. Empty when there is none with a flag or a model. A value that needs a shell
   * variable stays unknown.
   */
  public static Optional<Settings> parse(String text, Basis basis, Origin origin) {
    Matcher command = COMMAND.matcher(text);
    for (int tried = 0; tried < MOST_TRIED && command.find(); tried++) {
      List<String> words = ShellWords.of(text, command.end());
      if (isCommand(words)) {
        String engine = engineOf(command);
        Settings.Builder settings = Settings.builder().put(Setting.ENGINE, engine, basis, origin);
        String tag = command.group("tag");
        if (tag != null && Character.isDigit(tag.charAt(0))) {
          settings.put(Setting.ENGINE_VERSION, tag, basis, origin);
        }
        Matcher variable = VARIABLE.matcher(text).region(0, command.start());
        while (variable.find()) {
          put(settings, engine, variable.group("name"), variable.group("value"), basis, origin);
        }
        return Optional.of(withFlags(settings, engine, words, basis, origin));
      }
    }
    return Optional.empty();
  }

  /** The settings of flags that stand without their command, as in {@code -b 512 -np 8}. */
  public static Settings flags(@Nullable String engine, String text, Basis basis, Origin origin) {
    return withFlags(Settings.builder(), engine, ShellWords.of(text, 0), basis, origin);
  }

  /** Tells a command from a sentence that mentions one. */
  private static boolean isCommand(List<String> words) {
    return !words.isEmpty()
        && (isFlag(words.get(0))
            || (words.size() > 1 ? isFlag(words.get(1)) : words.get(0).contains("/")));
  }

  private static String engineOf(Matcher command) {
    if (command.group("vllm") != null) {
      return Engines.VLLM;
    }
    if (command.group("sglang") != null) {
      return Engines.SGLANG;
    }
    if (command.group("llama") != null) {
      return Engines.LLAMA_CPP;
    }
    return command.group("trtllm") != null ? Engines.TRTLLM : Engines.LMDEPLOY;
  }

  private static Settings withFlags(
      Settings.Builder settings,
      @Nullable String engine,
      List<String> words,
      Basis basis,
      Origin origin) {
    if (!words.isEmpty() && !isFlag(words.get(0))) {
      put(settings, engine, Setting.MODEL, words.get(0), basis, origin);
    }
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (isFlag(word)) {
        int equals = word.indexOf('=');
        String flag = equals < 0 ? word : word.substring(0, equals);
        Object value = equals < 0 ? valueAfter(words, i) : word.substring(equals + 1);
        put(settings, engine, flag, value, basis, origin);
      }
    }
    if (Engines.LLAMA_CPP.equals(engine)) {
      inferContext(settings, origin);
    }
    return settings.build();
  }

  private static Object valueAfter(List<String> words, int flag) {
    int end = flag + 1;
    while (end < words.size() && !isFlag(words.get(end))) {
      end++;
    }
    List<String> values = words.subList(flag + 1, end);
    if (values.isEmpty()) {
      return true;
    }
    boolean single = Vocabulary.flag(words.get(flag)).isPresent() || values.size() == 1;
    return single ? values.get(0) : values;
  }

  private static void put(
      Settings.Builder settings,
      @Nullable String engine,
      String flag,
      Object value,
      Basis basis,
      Origin origin) {
    boolean model = Vocabulary.flag(flag).filter(Setting.MODEL::equals).isPresent();
    // Whatever folder a variable stands for, the model in it has its name.
    Object known = model ? IN_A_FOLDER.matcher(value.toString()).replaceFirst("") : value;
    if (!SettingValues.isPlaceholder(known.toString()) && !(model && value instanceof Boolean)) {
      EngineFlags.put(settings, engine, flag, known, basis, origin);
    }
  }

  /** llama.cpp's {@code -c} is the whole pool, which the slots share out unless it is unified. */
  private static void inferContext(Settings.Builder settings, Origin origin) {
    Settings given = settings.build();
    long pool = (long) given.number("arg.n_ctx").orElse(0);
    boolean unified = given.flag("arg.kv_unified").orElse(false);
    long slots = unified ? 1 : (long) given.number(Setting.MAX_NUM_SEQS).orElse(1);
    if (pool > 0 && slots > 0) {
      Message reason = Message.of("log.inferred.slot_context").with("pool", pool).with("n", slots);
      settings.infer(Setting.MAX_MODEL_LEN, pool / slots, reason, origin);
    }
  }

  private static boolean isFlag(String word) {
    return FLAG.matcher(word).matches();
  }
}
