package dev.servelens.internal.read.launch;

import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.NameMarks;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The engine, model and hardware that a person's words name. */
public final class NamedSubjects {
  private static final int LONGEST_LINE = 2000;
  private static final Pattern ADDRESS = Pattern.compile("https?://\\S++");
  private static final Pattern SIZED =
      Pattern.compile(
          "(?i)\\d[bm](?![a-z])|deepseek.*(?:\\d|lite)|glm.*\\d|(?:kimi|minimax|longcat|ernie).*\\d");
  private static final Pattern REST_OF_NAME =
      Pattern.compile("(?:-[A-Za-z\\d][\\w.]{0,20}(?<=[A-Za-z\\d])){0,5}");
  private static final Pattern OF_A_FILE = Pattern.compile("[\\w.-]{0,80}?\\.(?:jsonl?|py)\\b");
  private static final Pattern NAMED_GPU = Pattern.compile("(?i).*[a-z].*");
  private static final Pattern OWNED =
      Pattern.compile("(?i)(?:\\b(?:an?|my|on|single|dual|two) |\\d ?[x×*] ?|\\bx\\d )$");
  private static final Pattern ACCELERATED =
      Pattern.compile(
          "(?i)gpu|cuda|vulkan|metal|rocm|hip\\b|sycl|opencl|\\b-?ngl|[nthx]pu|vram|vllm|sglang|显[卡存]");

  /** What a feature needs, or what else someone owns or tried, is not what was measured. */
  private static final Pattern ASIDE =
      Pattern.compile("(?i)\\+(?:$|[ ,.)])| or (?:newer|later|above|higher)| as well\\b");

  private static final Pattern ALSO = Pattern.compile("(?i)\\balso (?:have|own)\\b");

  /** Such words speak of more machines than they may name. */
  private static final Pattern SEVERAL =
      Pattern.compile(
          "(?i)\\b(?:than|vs|versus|compared to|unlike|instead|avx\\w*+|(?:arm_)?neon|zen\\d)\\b");

  /** What follows these in its clause is an example or a guess. */
  private static final Pattern UNRUN =
      Pattern.compile(
          "(?i)\\b(?:will be|would|any|such as|for example,?|e\\.g\\.,?|relative to|don't have|cannot run|can't run)(?![a-z])(?:[^.,;:]|\\.\\d)*+$");

  private static final int UNRUN_REACH = 50;

  private NamedSubjects() {}

  /** The model and the hardware of which the words that introduce a result name just one. */
  public static Settings ofLeadIn(String words, Origin origin) {
    String line = searched(words);
    List<NameMarks.Mark> marks = NameValues.subjectsIn(line);
    List<String> gpus =
        marks.stream()
            .filter(mark -> mark.setting().equals(Setting.HARDWARE))
            .map(mark -> String.valueOf(mark.value()))
            .toList();
    if (isProcessorAMachine(gpus, List.of(line))) {
      marks = Stream.concat(marks.stream(), NameValues.processorsIn(line).stream()).toList();
    }
    Settings.Builder settings = Settings.builder();
    for (String subject : List.of(Setting.MODEL, Setting.HARDWARE)) {
      List<Optional<String>> named =
          marks.stream()
              .filter(mark -> mark.setting().equals(subject))
              .map(mark -> valueOf(mark, line))
              .distinct()
              .toList();
      if (named.size() == 1
          && !(subject.equals(Setting.HARDWARE) && SEVERAL.matcher(line).find())) {
        named
            .get(0)
            .ifPresent(
                value ->
                    settings.infer(subject, value, Message.of("join.inferred.lead_in"), origin));
      }
    }
    return settings.build();
  }

  /** Nearer words replace other words, but no command's path, and a processor no GPU. */
  public static Settings replacing(Settings nearer, Settings around) {
    return nearer.only(
        name -> {
          String named = nearer.text(name).orElse("");
          return around
              .text(name)
              .filter(
                  old ->
                      old.contains("/")
                          || Likeness.agree(name, old, named)
                          || (NameValues.isProcessor(named) && !NameValues.isProcessor(old)))
              .isEmpty();
        });
  }

  /** A line without its addresses, which name things too. */
  static String searched(String line) {
    return ADDRESS.matcher(StringUtils.left(line, LONGEST_LINE)).replaceAll("");
  }

  /**
   * A PC's processor is the host of its GPU. It is the machine where nothing tells of a GPU, and
   * beside Apple's chip it is another.
   */
  static boolean isProcessorAMachine(List<String> gpus, List<String> lines) {
    return gpus.isEmpty()
        ? lines.stream().noneMatch(ACCELERATED.asPredicate())
        : gpus.stream().anyMatch(NameValues::isProcessor);
  }

  /**
   * A family or a module of code is no model, and a bare 4090 may be any number, unless it is "my
   * 4090".
   */
  static Optional<String> valueOf(NameMarks.Mark mark, String line) {
    String value = String.valueOf(mark.value());
    if (mark.setting().equals(Setting.ENGINE)) {
      return Optional.of(value).filter(Engines::isKnown);
    }
    if (mark.setting().equals(Setting.HARDWARE)) {
      boolean aside =
          ASIDE.matcher(line).region(mark.end(), line.length()).lookingAt()
              || ALSO.matcher(line).region(0, mark.start()).find()
              || isUnrun(mark, line);
      return Optional.of(value)
          .filter(
              any ->
                  !aside
                      && (NAMED_GPU.matcher(value).matches()
                          || OWNED.matcher(line).region(0, mark.start()).find()));
    }
    Matcher rest = REST_OF_NAME.matcher(line).region(mark.end(), line.length());
    boolean file = OF_A_FILE.matcher(line).region(mark.end(), line.length()).lookingAt();
    return Optional.of(value + (rest.lookingAt() ? rest.group().replaceFirst("_temp.*+", "") : ""))
        .filter(name -> !file && !NameValues.isDraft(name) && SIZED.matcher(name).find())
        .filter(name -> !isUnrun(mark, line) && !name.matches("[a-z]++_v?\\d"));
  }

  private static boolean isUnrun(NameMarks.Mark mark, String line) {
    return UNRUN.matcher(line).region(Math.max(0, mark.start() - UNRUN_REACH), mark.start()).find();
  }
}
