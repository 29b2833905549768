// The tests of recovery in Firefox, with the losses that it allows.
process.env.TEST_BROWSER = 'firefox';
for (const file of ['recovery', 'outage']) await import(`./${file}.test.mjs`);
