package dev.servelens.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Chinese has one term for one thing, says a change with a verb, and is spaced as is usual. */
class ChineseTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          实验 @ 研究
          实验配置文件 @ 实验文件
          尝试 @ 项实验
          测试 @ 次运行[^前]|[有测]运行[^中]|运行结果
          测试点 @ 测量点
          压测 @ 基准测试
          测试工具 @ 压测工具
          候选配置 @ 变体
          参数 @ [种个一]设置|的设置
          服务 @ 服务器
          服务日志 @ 服务端日志
          工作日志 @ 工作记录
          任务 @ 作业
          目录 @ 文件夹
          延迟 @ 时延
          吞吐量 @ 吞吐(?!量)
          Token @ 词元|[个的] token
          批处理 Token 上限 @ Token 预算|批处理上限
          最大序列数 @ 序列数?上限
          最大上下文长度 @ 上下文上限
          显存使用比例 @ 显存利用率|显存占用比例
          功耗 @ 功率
          张 GPU @ [块个] GPU
          无显著变化 @ 无显著差异|无可测变化|没有差别
          无法判定 @ 尚无定论
          第 4 期进展 @ 次进展
          下降 93% @ 为原来的
          骤降 @ 崩落
          Notebook @ 笔记本
          至 @ ～
          评审人 @ 审核人
          你 @ 您
          """)
  void aThingHasOneTerm(String term, String rejected) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/main/resources/dev/servelens/messages"))) {
      for (Path file : files.filter(each -> each.toString().endsWith("_zh.properties")).toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }

    assertThat(lines)
        .isNotEmpty()
        .filteredOn(Pattern.compile(rejected).asPredicate())
        .as("write %s", term)
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "ttft_ms_p99, 0.067, 首 Token 延迟 p99 下降 93%",
    "ttft_ms, 1.29, 首 Token 延迟上升 29%",
    "ttft_ms, 23.2, 首 Token 延迟升至 23 倍",
    "output_tps, 1.29, 输出吞吐量提升 29%",
    "output_tps, 4.78, 输出吞吐量提升至 4.8 倍",
    "user_output_tps_p10, 1.05, 单用户速度 p10 提升 5%",
    "output_tps, 1, 输出吞吐量持平"
  })
  void aRatioIsSaidWithAVerbThatSuitsItsMeasure(String measure, double ratio, String text) {
    Message effect =
        Message.of("model.effect.trade_off")
            .with("measure", Measure.parse(measure).orElseThrow())
            .with("ratio", ratio);

    assertThat(Words.CHINESE.text(effect)).isEqualTo(text);
  }

  @Test
  void aChangeKeepsThePlaceOfItsInterval() {
    Message figures =
        Message.of("compare.figures.interval")
            .with("a", 573)
            .with("b", 435)
            .with("change", -0.241)
            .with("low", -0.379)
            .with("high", 0.003);

    assertThat(Words.CHINESE.text(figures)).isEqualTo("435 对 573，下降 24.1%（-37.9% 至 +0.3%）");
  }

  @Test
  void aQuantitysUnitSaysWhetherItIsARatio() {
    Message last = Message.of("opening.last").with("config", "a").with("value", 5);

    assertThat(Words.CHINESE.text(last.with("change", Quantity.of(-0.35, Unit.CHANGE))))
        .endsWith("（较第一名下降 35%）");
    assertThat(Words.CHINESE.text(last.with("change", Quantity.of(3.4, Unit.TIMES))))
        .endsWith("（较第一名升至 3.4 倍）");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          但|TPOT|更高 @ 但 TPOT 更高
          但 |延迟| 更高 @ 但延迟更高
          a| |：好 @ a：好
          好，| 再来 @ 好，再来
          a (b)|在此 @ a (b) 在此
          上升 5%|并非|+3% @ 上升 5% 并非 +3%
          负载| |并发数 @ 负载 并发数
          为 | 5 @ 为 5
          """)
  void jointsAreMended(String parts, String text) {
    List<Span> spans = Stream.of(parts.split("\\|")).map(Span::text).toList();

    assertThat(String.join("", Spacing.ofChinese(spans).stream().map(Span::text).toList()))
        .isEqualTo(text);
  }
}
