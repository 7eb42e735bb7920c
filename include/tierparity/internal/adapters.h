/* Makes each ParityTest and ParityKernel of the program a test of GoogleTest or Catch2. Nothing
 * here is interface.
 *
 * It defines the adapter of a framework whose header has been included. That may happen later, so
 * each adapter has an include guard of its own. */
#include "frameworks.h"

#if (defined GOOGLETEST_INCLUDE_GTEST_GTEST_H_ || defined GTEST_INCLUDE_GTEST_GTEST_H_) && \
    defined GTEST_SKIP && !defined TIERPARITY_INTERNAL_GOOGLE_TEST_ADAPTER
#define TIERPARITY_INTERNAL_GOOGLE_TEST_ADAPTER

namespace tpi_frameworks
{

struct google_test_adapter : ::testing::Test {
    tp_test_ test;

    explicit google_test_adapter(const tp_test_ &written) : test(written)
    {
        connect<TPI_GOOGLE_TEST_TYPE(), absent>(test);
    }

    static std::vector<const ::testing::TestInfo *> &added()
    {
        static std::vector<const ::testing::TestInfo *> infos;
        return infos;
    }

    void TestBody() override
    {
        int others = ::testing::UnitTest::GetInstance()->test_to_run_count();
        for (const ::testing::TestInfo *info : added())
            others -= info->should_run();
        tp_run_test_(&test, report, others > 0);
    }

    static void report(const tp_test_ *own, tp_news_ news, const char *text)
    {
        if (news == TPI_REPORT_FAILURE)
            ADD_FAILURE_AT(own->file, static_cast<int>(own->line)) << text;
        else if (news == TPI_REPORT_SKIP)
            GTEST_SKIP() << text;
    }

    /* As a plain Test, it can share a suite with those of TEST. */
    static void add_test(const tp_test_ *own)
    {
        added().push_back(::testing::RegisterTest(
            own->suite, own->name, nullptr, nullptr, own->file, static_cast<int>(own->line),
            [own]() -> ::testing::Test * { return new google_test_adapter(*own); }));
    }

    static const char *selector()
    {
        static thread_local std::string text;
        const auto *const info = ::testing::UnitTest::GetInstance()->current_test_info();
        text = info ? std::string("--gtest_filter=") + info->test_suite_name() + "." + info->name()
                    : "";
        return text.c_str();
    }

    static int run_main(int argc, char **argv)
    {
        ::testing::InitGoogleTest(&argc, argv);
        return RUN_ALL_TESTS();
    }

    static constexpr tp_framework_ framework = {add_test, selector, run_main};
};

inline const bool uses_google_test = tp_use_framework_(&google_test_adapter::framework);

} // namespace tpi_frameworks
#endif

#if (defined TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED || \
     defined CATCH_ASSERTION_HANDLER_HPP_INCLUDED) &&          \
    !defined TIERPARITY_INTERNAL_CATCH2_ADAPTER
#define TIERPARITY_INTERNAL_CATCH2_ADAPTER

#include <iostream>

#if defined CATCH_ASSERTION_HANDLER_HPP_INCLUDED && !defined CATCH_AMALGAMATED_HPP_INCLUDED
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_macros.hpp>
#endif

namespace tpi_frameworks
{

struct catch2_adapter : Catch::ITestInvoker {
#ifdef CATCH_ASSERTION_HANDLER_HPP_INCLUDED
    using connection = TPI_CATCH3_TYPE();
    using owner = Catch::Detail::unique_ptr<Catch::ITestInvoker>;

    static int run_main(int argc, char **argv)
    {
        return Catch::Session().run(argc, argv);
    }
#else
    using connection = TPI_CATCH2_TYPE();
    using owner = Catch::ITestInvoker *;

    /* The program has compiled the main of Catch2 2 itself. */
    static constexpr int (*run_main)(int, char **) = nullptr;
#endif

    /* From version 3.3, Catch2 can skip a test, and itself fails a run that has skipped all. */
#if defined SKIP || defined CATCH_SKIP
    static constexpr bool can_skip = true;
    static constexpr Catch::ResultWas::OfType skipped = Catch::ResultWas::ExplicitSkip;
#else
    static constexpr bool can_skip = false;
    static constexpr Catch::ResultWas::OfType skipped = Catch::ResultWas::Warning;
#endif

    tp_test_ test;

    explicit catch2_adapter(const tp_test_ &written) : test(written)
    {
        connect<absent, connection>(test);
    }

    void invoke() const override
    {
        tp_run_test_(&test, report, can_skip);
    }

    static void report(const tp_test_ *own, tp_news_ news, const char *text)
    {
        /* Catch2 would wrap the lines of a failure, and so break its table and its replay command.
         * Its own reports include what goes to std::cerr. */
        std::string message = text;
        if (news == TPI_REPORT_FAILURE) {
            std::cerr << "[FAIL] " << message << std::endl;
            message = message.substr(0, message.find(": ")) + ": see the standard error";
        }
        Catch::AssertionHandler handler("ParityTest", {own->file, own->line}, Catch::StringRef(),
                                        Catch::ResultDisposition::ContinueOnFailure);
        handler.handleMessage(news == TPI_REPORT_FAILURE ? Catch::ResultWas::ExplicitFailure
                              : news == TPI_REPORT_SKIP  ? skipped
                                                         : Catch::ResultWas::Ok,
                              std::move(message));
#ifdef __cpp_exceptions
        /* It throws to skip a test, and that must not pass through the library. */
        try {
            handler.complete();
        } catch (...) {
        }
#else
        handler.complete();
#endif
    }

    static void add_test(const tp_test_ *own)
    {
        const std::string name = std::string(own->suite) + "/" + own->name;
        const std::string tags = std::string("[") + own->suite + "][parity]";
        const Catch::AutoReg registration(owner(new catch2_adapter(*own)), {own->file, own->line},
                                          Catch::StringRef(), {name, tags});
    }

    static const char *selector()
    {
        static thread_local std::string text;
        text.clear();
        if (auto *const capture = Catch::getCurrentContext().getResultCapture())
            for (const char letter : std::string(capture->getCurrentTestName())) {
                if (std::string(",[]*~\"\\").find(letter) != std::string::npos)
                    text += '\\';
                text += letter;
            }
        return text.c_str();
    }

    static constexpr tp_framework_ framework = {add_test, selector, run_main};
};

inline const bool uses_catch2 = tp_use_framework_(&catch2_adapter::framework);

} // namespace tpi_frameworks
#endif
