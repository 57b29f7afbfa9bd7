import rcade from 'rcade/vite';

export default { plugins: [rcade({ exclude: /page\.ts$/ })] };
