/* Makes the assertions of GoogleTest and Catch2 fail a parity test. Nothing here is interface.
 *
 * A body runs in a side: a process whose own record of failures nobody reads. So each side first
 * has the framework send its results to the library instead.
 *
 * A framework's header may come after this one. Its types are therefore template arguments, which
 * TP_CHECK supplies if the header has been included by then. */
#ifndef TIERPARITY_INTERNAL_FRAMEWORKS_H
#define TIERPARITY_INTERNAL_FRAMEWORKS_H

#include "test.h"

#ifndef __cplusplus
#define TPI_CONNECT_FRAMEWORKS(test)
#else

#include <memory>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#if defined CATCH_ASSERTION_HANDLER_HPP_INCLUDED && !defined CATCH_AMALGAMATED_HPP_INCLUDED
#include <catch2/catch_config.hpp>
#include <catch2/interfaces/catch_interfaces_reporter.hpp>
#include <catch2/internal/catch_context.hpp>
#include <catch2/internal/catch_run_context.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#endif

namespace tpi_frameworks
{

/* TP_CHECK can only return true or false, and true would pass the caller's test. */
inline void refuse_skip(const char *file, unsigned line, const std::string &reason)
{
    const std::string text = "a test cannot be skipped inside TP_CHECK or a ParityTest. Skip "
                             "before a TP_CHECK, or drop one case with tp_assume.\n";
    tp_fail_assertion_(file, line, (text + reason).c_str());
}

/* Stands in for a framework that is not included. */
struct absent {
    static const unsigned bit = 0;

    /* An exception from a fixture would otherwise take a fork into its caller's test runner. */
    static void run(void (*serve)(void))
    {
#ifdef __cpp_exceptions
        try {
            serve();
        } catch (const std::exception &exception) {
            tp_fail_side_((std::string("uncaught exception: ") + exception.what()).c_str());
        } catch (...) {
            tp_fail_side_("uncaught exception: not a std::exception");
        }
#else
        serve();
#endif
    }
};

/* GoogleTest. As the reporter of the side's own thread, it keeps results from the program's
 * listeners and from HasFailure(). The results of other threads reach it as a listener. */
template <class UnitTest, class Reporter, class Listener, class Result>
struct google_test : Reporter {
    static const unsigned bit = TPI_GOOGLE_TEST;

    struct listener : Listener {
        void OnTestPartResult(const Result &result) override
        {
            report(result);
        }
    };

    google_test()
    {
        auto &listeners = UnitTest::GetInstance()->listeners();
        delete listeners.Release(listeners.default_result_printer());
        listeners.Append(new listener);
    }

    void ReportTestPartResult(const Result &result) override
    {
        report(result);
    }

    /* The only result that passes is SUCCEED(): an EXPECT that holds reports nothing. */
    static void report(const Result &result)
    {
        const char *const file = result.file_name() ? result.file_name() : "unknown file";
        const unsigned line = result.line_number() > 0 ? unsigned(result.line_number()) : 0;
        if (result.failed())
            tp_fail_assertion_(file, line, result.message());
        else if (result.passed())
            tp_pass_assertion_();
        else
            refuse_skip(file, line, result.message());
    }
};

/* `messages` are those of INFO and CAPTURE. The newest come first, since a case that was left by a
 * jump, as tp_assume does, leaves its own behind. */
template <class Info, class Messages>
void fail_catch_assertion(const Info &info, const std::string &detail, const Messages &messages)
{
    /* Catch2 does not drop the messages of a scope that a REQUIRE leaves by its exception. */
    static unsigned first_current;
    std::ostringstream text;
    text << info.macroName << '(' << info.capturedExpression << ')';
    if (!detail.empty())
        text << ": " << detail;
    for (auto each = messages.rbegin(); each != messages.rend(); ++each)
        if (each->sequence >= first_current)
            text << '\n' << each->message;
    if (!messages.empty() && (info.resultDisposition & decltype(info.resultDisposition)::Normal))
        first_current = messages.back().sequence + 1;
    tp_fail_assertion_(info.lineInfo.file, unsigned(info.lineInfo.line), text.str().c_str());
}

/* Catch2 2 shows its runner only to the file that has its main. So a side implements the two
 * interfaces that assertions use, and takes the types in them from their members' signatures. */

template <class R, class C, class... A> std::tuple<R, A...> *signature(R (C::*)(A...));
template <class R, class C, class... A> std::tuple<R, A...> *signature(R (C::*)(A...) const);
template <std::size_t index, class Pointer>
using element =
    typename std::tuple_element<index, typename std::remove_pointer<Pointer>::type>::type;

/* The type of a parameter of a member of Base, counted from 1; 0 gives the type that it returns. */
#define TPI_TYPE(member, index) element<index, decltype(signature(&Base::member))>
#define TPI_REFUSE(member, parameters)                                                 \
    TPI_TYPE(member, 0) member parameters override                                     \
    {                                                                                  \
        tp_fail_side_("inside TP_CHECK or a ParityTest, Catch2 2 has its assertions, " \
                      "INFO and CAPTURE, but not " #member);                           \
    }
#define TPI_REFUSE_0(member) TPI_REFUSE(member, () const)
#define TPI_REFUSE_1(member) TPI_REFUSE(member, (TPI_TYPE(member, 1)))
#define TPI_REFUSE_2(member) TPI_REFUSE(member, (TPI_TYPE(member, 1), TPI_TYPE(member, 2)))

// clang-format off
/* For a new start of the program, where no main has made a configuration. */
template <class Base> struct catch2_config : Base {
    bool allowThrows() const override { return true; }
    bool showInvisibles() const override { return false; }
    TPI_REFUSE_0(abortAfter) TPI_REFUSE_0(benchmarkConfidenceInterval)
    TPI_REFUSE_0(benchmarkNoAnalysis) TPI_REFUSE_0(benchmarkResamples)
    TPI_REFUSE_0(benchmarkSamples) TPI_REFUSE_0(benchmarkWarmupTime) TPI_REFUSE_0(getSectionsToRun)
    TPI_REFUSE_0(getTestsOrTags) TPI_REFUSE_0(hasTestFilters) TPI_REFUSE_0(includeSuccessfulResults)
    TPI_REFUSE_0(minDuration) TPI_REFUSE_0(name) TPI_REFUSE_0(rngSeed) TPI_REFUSE_0(runOrder)
    TPI_REFUSE_0(shouldDebugBreak) TPI_REFUSE_0(showDurations) TPI_REFUSE_0(stream)
    TPI_REFUSE_0(testSpec) TPI_REFUSE_0(useColour) TPI_REFUSE_0(verbosity)
    TPI_REFUSE_0(warnAboutMissingAssertions) TPI_REFUSE_0(warnAboutNoTests)
};

/* These members exist only with CATCH_CONFIG_ENABLE_BENCHMARKING. */
template <class Base, class = void> struct catch2_benchmarks : Base {};
template <class Base>
struct catch2_benchmarks<Base, decltype(void(&Base::benchmarkEnded))> : Base {
    TPI_REFUSE_1(benchmarkPreparing) TPI_REFUSE_1(benchmarkStarting)
    TPI_REFUSE_1(benchmarkEnded) TPI_REFUSE_1(benchmarkFailed)
};

template <class Base> struct catch2_refusals : catch2_benchmarks<Base> {
    TPI_REFUSE_2(sectionStarted) TPI_REFUSE_1(sectionEnded) TPI_REFUSE_1(sectionEndedEarly)
    TPI_REFUSE_2(acquireGeneratorTracker) TPI_REFUSE_0(getCurrentTestName)
    TPI_REFUSE_0(getLastResult)
};
// clang-format on

template <class Base, class Config, class Was, class Flags, class Context, Context &context()>
struct catch2 : catch2_refusals<Base> {
    static const unsigned bit = TPI_CATCH2;
    using Info = TPI_TYPE(handleExpr, 1);
    using Reaction = TPI_TYPE(handleExpr, 3);
    using Message = typename std::decay<TPI_TYPE(pushScopedMessage, 1)>::type;

    std::vector<Message> messages;
    bool last_passed = false;

    static void run(void (*serve)(void))
    {
        catch2 capture;
        context().setResultCapture(&capture);
        if (!context().getConfig())
            context().setConfig(std::make_shared<catch2_config<Config>>());
        absent::run(serve);
    }

    void fail(Info info, const std::string &detail, Reaction reaction)
    {
        last_passed = false;
        if (info.resultDisposition & Flags::SuppressFail)
            return;
        fail_catch_assertion(info, detail, messages);
        reaction.shouldThrow = info.resultDisposition & Flags::Normal;
    }

    void assertionPassed() override
    {
        last_passed = true;
        tp_pass_assertion_();
    }

    bool lastAssertionPassed() override
    {
        return last_passed;
    }

    void handleExpr(Info info, TPI_TYPE(handleExpr, 2) expression, Reaction reaction) override
    {
        if (expression.getResult() != bool(info.resultDisposition & Flags::FalseTest))
            return assertionPassed();
        std::ostringstream values;
        expression.streamReconstructedExpression(values);
        fail(info, values.str(), reaction);
    }

    void handleMessage(Info info, typename Was::OfType type, TPI_TYPE(handleMessage, 3) text,
                       Reaction reaction) override
    {
        if (type & Was::FailureBit)
            fail(info, std::string(text), reaction);
        else if (type == Was::Ok)
            assertionPassed();
    }

    void handleNonExpr(Info info, typename Was::OfType type, Reaction reaction) override
    {
        handleMessage(info, type, "", reaction);
    }

    void handleUnexpectedExceptionNotThrown(Info info, Reaction reaction) override
    {
        fail(info, "nothing was thrown", reaction);
    }

    void handleUnexpectedInflightException(Info info, const std::string &what,
                                           Reaction reaction) override
    {
        fail(info, "it threw: " + what, reaction);
    }

    void handleIncomplete(Info info) override
    {
        fail_catch_assertion(info, "it threw", messages);
    }

    void handleFatalErrorCondition(TPI_TYPE(handleFatalErrorCondition, 1) signal) override
    {
        tp_fail_side_(std::string(signal).c_str());
    }

    void pushScopedMessage(const Message &message) override
    {
        messages.push_back(message);
    }

    void popScopedMessage(const Message &message) override
    {
        while (!messages.empty() && messages.back().sequence >= message.sequence)
            messages.pop_back();
    }

    void emplaceUnscopedMessage(TPI_TYPE(emplaceUnscopedMessage, 1)) override
    {
    }

    void exceptionEarlyReported() override
    {
    }
};

#undef TPI_TYPE
#undef TPI_REFUSE
#undef TPI_REFUSE_0
#undef TPI_REFUSE_1
#undef TPI_REFUSE_2

#ifdef CATCH_ASSERTION_HANDLER_HPP_INCLUDED
/* Late versions of Catch2 3 let only their own runner take assertions. So the whole life of a side
 * is one test case of a second runner, whose only reporter is this. */
struct catch3 : Catch::EventListenerBase {
    static const unsigned bit = TPI_CATCH2;

    explicit catch3(const Catch::IConfig *config) : EventListenerBase(config)
    {
        m_preferences.shouldReportAllAssertions = true;
    }

    /* SKIP's type follows Warning. It is not named here, since versions before 3.3 lack it. */
    void assertionEnded(const Catch::AssertionStats &stats) override
    {
        const Catch::AssertionResult &result = stats.assertionResult;
        const Catch::SourceLineInfo place = result.getSourceInfo();
        if (result.getResultType() == Catch::ResultWas::Ok)
            tp_pass_assertion_();
        else if (!result.isOk())
            fail_catch_assertion(result.m_info, result.getExpandedExpression(), stats.infoMessages);
        else if (result.succeeded() && result.getResultType() > Catch::ResultWas::Warning)
            refuse_skip(place.file, unsigned(place.line), std::string(result.getMessage()));
    }

    /* A section runs once in a test case, and so would be left out of all cases but the first. */
    void sectionStarting(const Catch::SectionInfo &) override
    {
        if (sections++)
            tp_fail_side_("inside TP_CHECK or a ParityTest, Catch2 has no SECTION");
    }
    int sections = 0;

    struct invoker : Catch::ITestInvoker {
        void (*serve)(void);
        void invoke() const override
        {
            absent::run(serve);
        }
    };

    static void run(void (*serve)(void))
    {
        Catch::ConfigData defaults;
        defaults.rngSeed = 0;
        const Catch::IConfig *config = Catch::getCurrentContext().getConfig();
        if (!config)
            Catch::getCurrentMutableContext().setConfig(config = new Catch::Config(defaults));
        /* A fork has its caller's runner, and a debug build of Catch2 asserts that only one runner
         * has a signal stack. This destructor frees that stack, and touches no member. */
        alignas(Catch::FatalConditionHandler) char handler[sizeof(Catch::FatalConditionHandler)]{};
        reinterpret_cast<Catch::FatalConditionHandler *>(handler)->~FatalConditionHandler();

        Catch::TestCaseInfo info("", {"TP_CHECK", ""}, {__FILE__, __LINE__});
        invoker side;
        side.serve = serve;
        Catch::RunContext(config, Catch::Detail::make_unique<catch3>(config))
            .runTest({&info, &side});
    }
};
#define TPI_CATCH3_TYPE() tpi_frameworks::catch3
#else
template <bool is_early> struct late_catch3 : absent {
    static_assert(is_early,
                  "a parity test needs Catch2 3 to be included before tierparity's headers");
};
#define TPI_CATCH3_TYPE() tpi_frameworks::late_catch3<false>
#endif

template <class GoogleTest, class Catch2> void run_side(void (*serve)(void))
{
    GoogleTest reporter __attribute__((unused));
    Catch2::run(serve);
}

/* A body runs in a fork of TP_CHECK's caller, whose own frames an exception must not reach. */
inline void run_body(void (*body)(void *), void *parameter)
{
    TPI_CATCHING(body(parameter))
}

template <class GoogleTest, class Catch2> void connect(tp_test_ &test)
{
    test.wrapper = run_body;
    test.side_wrapper = run_side<GoogleTest, Catch2>;
    test.frameworks = GoogleTest::bit | Catch2::bit;
}

} // namespace tpi_frameworks

/* `yes` if the include guard is defined, and so expands to nothing; otherwise `no`. */
#define TPI_IF_INCLUDED(guard, yes, no) TPI_PICK_THIRD(TPI_COMMA_IF_CALLED guard(), yes, no, ~)
#define TPI_COMMA_IF_CALLED() ,
#define TPI_PICK_THIRD(...) TPI_PICK_THIRD_(__VA_ARGS__)
#define TPI_PICK_THIRD_(first, second, third, ...) third

// clang-format off
#define TPI_ABSENT_TYPE() tpi_frameworks::absent
#define TPI_GOOGLE_TEST_TYPE()                                                    \
    tpi_frameworks::google_test<::testing::UnitTest,                              \
                                ::testing::internal::HasNewFatalFailureHelper,    \
                                ::testing::EmptyTestEventListener, ::testing::TestPartResult>
#define TPI_CATCH2_TYPE()                                                                  \
    tpi_frameworks::catch2<::Catch::IResultCapture, ::Catch::IConfig, ::Catch::ResultWas,  \
                           ::Catch::ResultDisposition, ::Catch::IMutableContext,           \
                           ::Catch::getCurrentMutableContext>

/* GoogleTest renamed its guard in version 1.11. */
#define TPI_CONNECT_FRAMEWORKS(test)                                                           \
    tpi_frameworks::connect<                                                                   \
        TPI_IF_INCLUDED(GOOGLETEST_INCLUDE_GTEST_GTEST_H_, TPI_GOOGLE_TEST_TYPE,               \
        TPI_IF_INCLUDED(GTEST_INCLUDE_GTEST_GTEST_H_, TPI_GOOGLE_TEST_TYPE, TPI_ABSENT_TYPE))(), \
        TPI_IF_INCLUDED(TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED, TPI_CATCH2_TYPE,       \
        TPI_IF_INCLUDED(CATCH_ASSERTION_HANDLER_HPP_INCLUDED, TPI_CATCH3_TYPE, TPI_ABSENT_TYPE))() \
    >(test);
// clang-format on

#endif
#endif
